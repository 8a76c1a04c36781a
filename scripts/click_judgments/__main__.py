from click_judgments.cli import main

main()
