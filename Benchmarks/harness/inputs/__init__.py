"""What is loaded: generated files and databases, kept between runs."""
