"""Drawing development and test pairs, and keeping their look-alikes out of training."""
