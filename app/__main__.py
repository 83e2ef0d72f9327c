"""python -m app is the `yoten` command."""

from app.cli.main import main

raise SystemExit(main())
