from tussle.cli import main

main()
