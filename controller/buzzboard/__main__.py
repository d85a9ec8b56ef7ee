from buzzboard.cli._app import main

main()
