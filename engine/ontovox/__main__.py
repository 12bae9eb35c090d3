from ontovox.cli import main

main()
