from cabinet.cli.main import main

main()
