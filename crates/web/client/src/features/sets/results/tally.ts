/** Who solved and missed what. */

import { timestampDate } from '@bufbuild/protobuf/wkt';
import type { MemberResult, SetPuzzle } from '@tactica/client';
import { milliseconds } from '../../../play/run/facts';
import type { Numbered } from '../preview';

/** How many Puzzles stand out as the most missed, ties aside. */
export const MOST_MISSED = 5;

export interface Column extends Numbered {
  missedBy: MemberResult[];
  solvedBy: Set<MemberResult>;
  isMostMissed: boolean;
}

/** The most missed are the first few, of those with over half as many misses as the worst. */
export function tally(puzzles: SetPuzzle[], members: MemberResult[]): Column[] {
  const columns = puzzles.map((puzzle, index): Column => ({
    puzzle,
    number: index + 1,
    missedBy: [],
    solvedBy: new Set(),
    isMostMissed: false,
  }));
  const byId = new Map(columns.map((column) => [column.puzzle.puzzleId, column]));
  for (const member of members) {
    for (const id of member.solvedPuzzleIds) byId.get(id)?.solvedBy.add(member);
    for (const id of member.failedPuzzleIds) byId.get(id)?.missedBy.push(member);
  }
  const misses = columns.map(({ missedBy }) => missedBy.length).sort((a, b) => b - a);
  const least = Math.max(misses[MOST_MISSED - 1] ?? 0, Math.floor((misses[0] ?? 0) / 2) + 1);
  for (const column of columns) column.isMostMissed = column.missedBy.length >= least;
  return columns;
}

export function resultOf({ solvedBy, missedBy }: Column, member: MemberResult) {
  return solvedBy.has(member) ? 'solved' : missedBy.includes(member) ? 'failed' : '';
}

/** Text that a spreadsheet shows as it is, and never runs as a formula. */
const cell = (text: string): string =>
  `"${/^\s*[=+\-@]/.test(text) ? "'" : ''}${text.replaceAll('"', '""')}"`;

/** The table of `tactica set results`, behind the mark by which Excel knows UTF-8. */
export function csvOf(columns: Column[], members: MemberResult[]): string {
  const head = ['name,solved,failed,seconds,runs,finished', ...columns.map(({ number }) => number)];
  const rows = members.map((member) => [
    cell(member.displayName),
    member.solvedPuzzleIds.length,
    member.failedPuzzleIds.length,
    Math.round(milliseconds(member.solvingTime) / 1000),
    member.runCount,
    member.finishTime ? `${timestampDate(member.finishTime).toISOString().slice(0, 19)}Z` : '',
    ...columns.map((column) => resultOf(column, member)),
  ]);
  return `\ufeff${[head, ...rows].map((row) => `${row.join()}\r\n`).join('')}`;
}
