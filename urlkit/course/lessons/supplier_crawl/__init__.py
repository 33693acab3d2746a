"""The exercises and questions of the lesson on supplier crawl."""
