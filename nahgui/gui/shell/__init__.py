"""What surrounds the workspaces, and is reachable from all of them."""
