export { RuleholdError } from './system/errors.ts';
