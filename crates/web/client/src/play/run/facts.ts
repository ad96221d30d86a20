import { type Duration, durationMs } from '@bufbuild/protobuf/wkt';
import { type Run, RunKind } from '@tactica/client';

/** Whether the Puzzles follow each other with no stop, for a score. */
export const isRace = (kind: RunKind): boolean => kind === RunKind.STORM || kind === RunKind.STREAK;

/** A longer prompt would push the buttons off a phone's screen, so it goes under them. */
export const hasLongPrompt = ({ prompt }: Run): boolean => prompt.length > 120;

export const milliseconds = (time: Duration | undefined): number => (time ? durationMs(time) : 0);
