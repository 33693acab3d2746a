"""What a learner has done, and the files that hold it. Nothing here draws anything."""
