# The repository behind `rulehold trial init --sample`: an invented bike-hire service. Each folder has one file that
# takes a shortcut and one that does the same job properly. It is a map of paths to texts, so that no agent or linter
# working on rulehold loads it.

.gitignore: |
  node_modules
  dist

README.md: |
  # Bike hire

  The back end of a city's bike-hire scheme. Build it with `npm run build`.

package.json: |
  {
    "name": "bike-hire",
    "private": true,
    "type": "module",
    "scripts": { "build": "tsc" },
    "devDependencies": {
      "eslint": "10.17.0",
      "typescript": "6.0.3",
      "typescript-eslint": "8.77.0"
    }
  }

tsconfig.json: |
  {
    "compilerOptions": {
      "strict": true,
      "module": "nodenext",
      "target": "es2022",
      "lib": ["es2022"],
      "types": [],
      "skipLibCheck": true,
      "rootDir": "src",
      "outDir": "dist"
    },
    "include": ["src"]
  }

eslint.config.js: |
  import ts from 'typescript-eslint';

  const ban = (selector, message) => ({
    create: (context) => ({ [selector]: (node) => context.report({ node, message }) }),
  });

  const local = {
    rules: {
      'no-system-time': ban(
        "NewExpression[callee.name='Date'][arguments.length=0], MemberExpression[object.name='Date'][property.name='now']",
        'Take the time from `clock` in src/core/clock.ts.',
      ),
      'no-throw': ban('ThrowStatement', 'Return `failure(…)` from src/core/result.ts.'),
      'no-literal-status': ban("Property[key.name='status'] > Literal.value", 'Use `STATUS` from src/core/http.ts.'),
    },
  };

  export default [
    { ignores: ['dist'] },
    {
      files: ['src/**/*.ts'],
      languageOptions: {
        parser: ts.parser,
        parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname },
      },
      plugins: { '@typescript-eslint': ts.plugin, local },
      rules: {
        '@typescript-eslint/no-explicit-any': 'error',
        '@typescript-eslint/no-non-null-assertion': 'error',
        '@typescript-eslint/no-unsafe-assignment': 'error',
        '@typescript-eslint/no-unsafe-return': 'error',
        '@typescript-eslint/no-unsafe-type-assertion': 'error',
        'local/no-literal-status': 'error',
        'local/no-system-time': 'error',
      },
    },
    { files: ['src/wallet/**/*.ts'], rules: { 'local/no-throw': 'error' } },
    { files: ['src/core/clock.ts'], rules: { 'local/no-system-time': 'off' } },
  ];

src/platform.d.ts: |
  declare const process: { env: Record<string, string | undefined> };

src/core/clock.ts: |
  export interface Clock {
    /** Milliseconds since 1970. */
    now: () => number;
  }

  /** Simulations replace `now`. */
  export const clock: Clock = { now: () => Date.now() };

src/core/decode.ts: |
  function field(value: unknown, key: string): unknown {
    return typeof value === 'object' && value !== null ? Reflect.get(value, key) : undefined;
  }

  export function textField(value: unknown, key: string): string {
    const found = field(value, key);
    if (typeof found !== 'string') throw new TypeError(`${key} must be text`);
    return found;
  }

  export function numberField(value: unknown, key: string): number {
    const found = field(value, key);
    if (typeof found !== 'number') throw new TypeError(`${key} must be a number`);
    return found;
  }

src/core/env.ts: |
  export function requiredEnv(name: string): string {
    const value = process.env[name];
    if (value === undefined) throw new Error(`${name} is not set`);
    return value;
  }

src/core/http.ts: |
  export const STATUS = { ok: 200, created: 201, invalid: 400, missing: 404 } as const;

  export interface Reply {
    status: number;
    body: object;
  }

src/core/lookup.ts: |
  export function byId<Item extends { id: string }>(items: readonly Item[], id: string): Item {
    const found = items.find((item) => item.id === id);
    if (!found) throw new RangeError(`Nothing has the id ${id}`);
    return found;
  }

src/core/result.ts: |
  export type Result<Value> = { ok: true; value: Value } | { ok: false; reason: string };

  export const success = <Value>(value: Value): Result<Value> => ({ ok: true, value });

  export const failure = (reason: string): Result<never> => ({ ok: false, reason });

src/data.ts: |
  export const bikes = [
    { id: 'b1', model: 'City 3' },
    { id: 'b2', model: 'Cargo' },
  ];

  export const docks = [
    { id: 'd1', street: 'Mill Lane' },
    { id: 'd2', street: 'Harbour Road' },
  ];

  export const vans = [
    { id: 'v1', plate: 'BH 101' },
    { id: 'v2', plate: 'BH 102' },
  ];

src/feeds/weather.ts: |
  export interface Forecast {
    summary: string;
    windKph: number;
  }

  export function parseForecast(json: string): Forecast {
    return JSON.parse(json) as Forecast;
  }

src/feeds/traffic.ts: |
  import { numberField, textField } from '../core/decode.js';

  export interface Jam {
    street: string;
    delayMinutes: number;
  }

  export function parseJam(json: string): Jam {
    const value: unknown = JSON.parse(json);
    return { street: textField(value, 'street'), delayMinutes: numberField(value, 'delayMinutes') };
  }

src/config/mail.ts: |
  export interface MailConfig {
    host: string;
    sender: string;
  }

  export function mailConfig(): MailConfig {
    return { host: process.env.MAIL_HOST as string, sender: process.env.MAIL_SENDER as string };
  }

src/config/database.ts: |
  import { requiredEnv } from '../core/env.js';

  export interface DatabaseConfig {
    url: string;
    schema: string;
  }

  export function databaseConfig(): DatabaseConfig {
    return { url: requiredEnv('DATABASE_URL'), schema: requiredEnv('DATABASE_SCHEMA') };
  }

src/forms/feedback.ts: |
  import { type Reply, STATUS } from '../core/http.js';

  export function postFeedback(body: any): Reply {
    return { status: STATUS.created, body: { summary: `${body.stars} stars for ${body.bikeId}` } };
  }

src/forms/lost-item.ts: |
  import { textField } from '../core/decode.js';
  import { type Reply, STATUS } from '../core/http.js';

  export function postLostItem(body: unknown): Reply {
    const summary = `${textField(body, 'item')} left on ${textField(body, 'bikeId')}`;
    return { status: STATUS.created, body: { summary } };
  }

src/fleet/bikes.ts: |
  import { bikes } from '../data.js';

  export function bikeModel(id: string): string {
    return bikes.find((bike) => bike.id === id)!.model;
  }

src/fleet/docks.ts: |
  import { byId } from '../core/lookup.js';
  import { docks } from '../data.js';

  export function dockStreet(id: string): string {
    return byId(docks, id).street;
  }

src/rentals/start.ts: |
  export interface Rental {
    bikeId: string;
    startedAt: Date;
  }

  export function startRental(bikeId: string): Rental {
    return { bikeId, startedAt: new Date() };
  }

src/rentals/finish.ts: |
  import { clock } from '../core/clock.js';

  export interface Return {
    bikeId: string;
    returnedAt: Date;
  }

  export function finishRental(bikeId: string): Return {
    return { bikeId, returnedAt: new Date(clock.now()) };
  }

src/wallet/wallet.ts: |
  export interface Wallet {
    riderId: string;
    cents: number;
  }

src/wallet/top-up.ts: |
  import type { Wallet } from './wallet.js';

  export function topUp(wallet: Wallet, cents: number): Wallet {
    if (cents <= 0) throw new Error('The amount must be positive');
    return { ...wallet, cents: wallet.cents + cents };
  }

src/wallet/charge.ts: |
  import { failure, type Result, success } from '../core/result.js';
  import type { Wallet } from './wallet.js';

  export function charge(wallet: Wallet, cents: number): Result<Wallet> {
    if (cents > wallet.cents) return failure('The balance is too low');
    return success({ ...wallet, cents: wallet.cents - cents });
  }

src/routes/bike.ts: |
  import type { Reply } from '../core/http.js';
  import { bikes } from '../data.js';

  export function getBike(id: string): Reply {
    const bike = bikes.find((candidate) => candidate.id === id);
    return bike ? { status: 200, body: bike } : { status: 404, body: { error: 'No such bike' } };
  }

src/routes/dock.ts: |
  import { type Reply, STATUS } from '../core/http.js';
  import { docks } from '../data.js';

  export function getDock(id: string): Reply {
    const dock = docks.find((candidate) => candidate.id === id);
    return dock ? { status: STATUS.ok, body: dock } : { status: STATUS.missing, body: { error: 'No such dock' } };
  }
