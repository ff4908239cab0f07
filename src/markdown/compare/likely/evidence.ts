import { type Claim, claimsOf } from '../claims.ts';
import { areApart, shareAuthor } from '../scope.ts';
import { againstBan } from './bans.ts';
import { isAgainst } from './gists.ts';
import type { Evidence } from './ground.ts';
import { betweenDemands } from './values.ts';

/** A rule with an exception leaves room for another, except that "not unless I ask" leaves none for "always". */
function leavesRoom(claim: Claim, demand: Claim): boolean {
  const isRoutine = demand.absolute && demand.force === 'require' && !demand.condition.includes('approval');
  return (
    claimsOf(demand.rule).some(({ exception }) => exception) ||
    claimsOf(claim.rule).some(({ exception }) => exception && !(isRoutine && String(exception) === 'approval'))
  );
}

/** What speaks for and against a clash of `claim` with a demand. Undefined where nothing sets them against each other. */
export function evidenceBetween(claim: Claim, demand: Claim): Evidence | undefined {
  // The packages of a repository repeat one another's rules.
  if (claim.sentence === demand.sentence && claim.force === demand.force) return undefined;
  if (isAgainst(demand) || shareAuthor(claim, demand) || leavesRoom(claim, demand)) return undefined;
  const evidence = isAgainst(claim) ? againstBan(claim, demand) : betweenDemands(claim, demand);
  return evidence && !areApart(claim, demand) ? evidence : undefined;
}
