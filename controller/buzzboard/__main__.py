from buzzboard.cli import main

main()
