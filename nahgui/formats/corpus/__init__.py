"""Files as pairs: which column or file holds which language, and the forms of export."""
