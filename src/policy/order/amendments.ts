/** Where an agent leaves a draft, from the project's root. */
export const AMENDMENTS_FOLDER = '.rulehold/amendments';
