"""AppTest.switch_page skips the shell of a script that stands beside pages/; this one does not."""

from app import main

main()
