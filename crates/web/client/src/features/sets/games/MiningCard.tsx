import { type Mining, MiningState } from '@tactica/client';
import { useMutation } from '@tanstack/preact-query';
import { useMessages } from '../../../lib/i18n';
import { Refusal } from '../../runs/Refusal';
import { Notes } from '../puzzles/files';
import { sets } from '../sets';
import { messages } from './messages';
import { isUnderWay, keepMining } from './mining';

/** How far a Set's Mining has come. */
export function MiningCard({ setId, mining }: { setId: string; mining: Mining }) {
  const t = useMessages(messages);
  const { state, gameCount, doneGameCount, addedCount, notes } = mining;
  const stopping = useMutation({
    mutationFn: async () => keepMining(setId, await sets.cancelMining({ setId })),
  });
  const isBusy = isUnderWay(mining);
  const busyWords = addedCount > 0 ? t.playMeanwhile : t.mayLeave;
  const isFruitless = state === MiningState.DONE && addedCount === 0;
  return (
    <section class="card stack" aria-label={t.myGames}>
      <div class="page-head">
        <h2>{t.states[state]}</h2>
        {isBusy && (
          <button class="button small" type="button" onClick={() => stopping.mutate()}>
            {t.stop}
          </button>
        )}
      </div>
      <div class="sets-progress">
        {isBusy && (
          <svg viewBox={`0 0 ${gameCount} 1`} preserveAspectRatio="none" aria-hidden="true">
            <rect class="info" width={doneGameCount} height={1} />
          </svg>
        )}
        <p role="status">{t.progress(doneGameCount, gameCount, addedCount)}</p>
      </div>
      {isBusy && <p class="caption">{busyWords}</p>}
      {isFruitless && <p class="caption">{t.noMistake}</p>}
      {stopping.isError && <Refusal error={stopping.error} onRetry={stopping.mutate} />}
      <Notes notes={notes} />
    </section>
  );
}
