"""The site's plain pages: the front page, and each lesson as a page that needs no script."""
