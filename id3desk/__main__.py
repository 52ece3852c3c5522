from id3desk.cli.main import main

raise SystemExit(main())
