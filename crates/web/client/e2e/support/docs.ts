import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const CLIENT = fileURLToPath(new URL('../..', import.meta.url));

/** The first block of this language on a page, whose path is from the repository's root. */
export function snippet(page: string, language: string): string {
  const text = readFileSync(`${CLIENT}/../../../${page}`, 'utf8');
  return text.split(`\`\`\`${language}\n`)[1].split('```')[0];
}
