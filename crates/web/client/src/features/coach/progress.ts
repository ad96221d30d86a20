/** The grade of each Player's first Move in each exercise. Only this browser knows them. */

import { Grade } from '@tactica/client';
import { session } from '../../lib/session';
import { storedValue } from '../../lib/storage';
import { useStore } from '../../lib/store';
import { PROGRESS } from './feature';

const grades = storedValue(PROGRESS, (found) => {
  const entries = Object.entries(found ?? {});
  const sound = entries.filter(([, grade]) => typeof grade === 'number' && grade in Grade);
  return Object.fromEntries(sound) as Record<string, Grade>;
});

const keyOf = (number: number): string => `${session.value?.username ?? ''}/${number}`;

export function recordGrade(number: number, grade: Grade): void {
  grades.set({ [keyOf(number)]: grade, ...grades.value });
}

export function useGrades(): (number: number) => Grade | undefined {
  const all = useStore(grades);
  return (number) => all[keyOf(number)];
}

/** Gives a trial's grades to its new name, or with null drops them. */
export function handOverTrialGrades(username: string | null): void {
  const entries = Object.entries(grades.value).flatMap(([key, grade]) => {
    if (!/^\/\d+$/.test(key)) return [[key, grade] as const];
    return username === null ? [] : [[username + key, grade] as const];
  });
  grades.set(Object.fromEntries(entries));
}
