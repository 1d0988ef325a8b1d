"""What is asked: requests as the search page makes them."""
