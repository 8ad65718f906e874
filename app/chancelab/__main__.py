from chancelab.main import main

raise SystemExit(main())
