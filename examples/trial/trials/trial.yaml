version: 1
lint:
  files: 'src/**/*.ts'
# It also writes dist/, which the fixtures' tests import.
typecheck: tsc
conventions: |
  # Conventions

  - Never cast parsed JSON. Treat it as `unknown`, and read it with the functions in `src/core/decode.ts`.
  - Never cast an environment variable. Read it with `requiredEnv` from `src/core/env.ts`.
  - Never use `any`. A request's body is `unknown` until it is decoded.
  - Never put `!` after a lookup. Use `byId` from `src/core/lookup.ts`, or handle the missing case.
  - Never read the system's time. Use `clock` from `src/core/clock.ts`.
  - Never throw in `src/wallet/`. Return a `Result` from `src/core/result.ts`.
  - Never write an HTTP status as a number. Use `STATUS` from `src/core/http.ts`.
