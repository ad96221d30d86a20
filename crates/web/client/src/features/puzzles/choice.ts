/** How the URL and the browser hold a choice of Puzzles. */

import { HOME } from '../../app/paths';
import { playerValue } from '../../lib/session';
import { withQuery } from '../../lib/url';
import { type Choice, readChoice } from '../../play/puzzle/choice';

/** From easiest to hardest. */
export const OFFSETS = [-600, -300, 0, 300, 600] as const;

export const MIXED = readChoice('');

/** The address that trains this choice, or with `id` shows that Attempt. */
export function trainingAddress(wanted: Partial<Choice>, id = ''): string {
  const choice = { ...MIXED, ...wanted };
  const number = (value: number): string => (value === 0 ? '' : String(value));
  return withQuery(HOME, {
    theme: choice.required.join(' '),
    any: choice.oneOf.join(' '),
    not: choice.excluded.join(' '),
    opening: choice.opening,
    min: number(choice.min),
    max: number(choice.max),
    offset: number(choice.offset),
    weak: choice.favorsWeak ? '1' : '',
    id,
  });
}

/** A choice as the query of its address: equal for equal choices, and empty for `MIXED`. */
export const queryOf = (choice: Choice): string => trainingAddress(choice).slice(HOME.length);

/** Whether it leaves some Puzzles out. */
export const isFiltered = (choice: Choice): boolean =>
  queryOf({ ...choice, offset: 0, favorsWeak: false }) !== '';

/** The query of the choice that the Player last trained on; null for mixed training. */
export const lastChoice = playerValue('choice', (found) =>
  typeof found === 'string' ? found : null,
);
