"""What an exercise is tested on: its named rules, and the shared stock of URL features."""
