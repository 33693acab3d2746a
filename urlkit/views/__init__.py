"""What the library computes, laid out once for a widget, a saved notebook and a terminal."""
