"""Ways to put the course in front of a learner: JupyterLab, and a static site."""
