"""`python -m phrasescope` is the `phrasescope` command, for when the environment's scripts are not on the PATH."""

from phrasescope.launch import main

if __name__ == "__main__":
    main()
