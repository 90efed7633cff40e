"""Groups, and the links that open them."""
