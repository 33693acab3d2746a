from urlkit.cli import main

main()
