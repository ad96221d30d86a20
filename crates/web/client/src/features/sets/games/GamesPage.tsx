import '../sets.css';
import { ErrorReason } from '@tactica/client';
import { useMutation } from '@tanstack/preact-query';
import { Link, useLocation } from 'wouter-preact';
import { useLanguage, useMessages } from '../../../lib/i18n';
import { useIsTrial } from '../../../lib/session';
import { Empty } from '../../../ui/Empty';
import { icons } from '../../../ui/Icon';
import { TrialOffer } from '../../account/TrialOffer';
import { useHasNoEngine } from '../../coach/coach';
import { setAddress, SETS } from '../feature';
import { FileDrop, FileRefusal, upload } from '../puzzles/files';
import { sets, useCreateSet } from '../sets';
import { messages } from './messages';
import { keepMining, namesOffered } from './mining';

interface Order {
  file: File;
  /** Empty until the file turns out to leave a doubt. */
  player: string;
}

export default function GamesPage() {
  const t = useMessages(messages);
  const hasNoEngine = useHasNoEngine();
  const isTrial = useIsTrial();
  return (
    <div class="page sets">
      <h1>{t.myGames}</h1>
      {hasNoEngine ? (
        <Empty icon={icons.info} title={t.needsEngine} text={t.noEngine}>
          <Link class="button" href={SETS}>
            {t.toSets}
          </Link>
        </Empty>
      ) : (
        <>
          {isTrial ? <TrialOffer isNeeded /> : <Upload />}
          <section class="card stack">
            <h2>{t.kindsTitle}</h2>
            <dl class="stack">
              {t.kinds.map(([name, text]) => (
                <div key={name}>
                  <dt>
                    <strong>{name}</strong>
                  </dt>
                  <dd class="muted">{text}</dd>
                </div>
              ))}
            </dl>
            <p class="caption">{t.privacy}</p>
          </section>
        </>
      )}
    </div>
  );
}

/** A new Set for each file. If the file is refused, no Set stays. */
function Upload() {
  const t = useMessages(messages);
  const languageCode = useLanguage();
  const [, navigate] = useLocation();
  const create = useCreateSet();
  const starting = useMutation({
    mutationFn: async ({ file, player }: Order) => {
      const day = new Date().toLocaleDateString(languageCode, { dateStyle: 'medium' });
      const { id: setId } = await create(t.setTitle(day));
      try {
        const answer = await upload(file, (games, options) =>
          sets.startMining({ setId, games, player, languageCode }, options),
        );
        keepMining(setId, answer);
      } catch (error) {
        await sets.deleteSet({ setId });
        throw error;
      }
      navigate(setAddress(setId));
    },
  });
  const names = namesOffered(starting.error);
  const file = starting.variables?.file;
  const reasons = {
    [ErrorReason.INVALID_FIELD]: t.badFile,
    [ErrorReason.LIMIT_REACHED]: t.tooMany,
    [ErrorReason.MINING_UNDER_WAY]: t.underWay,
    [ErrorReason.RATE_LIMITED]: t.enoughToday,
    [ErrorReason.NO_ENGINE]: t.noEngine,
  };
  return (
    <section class="card stack">
      <FileDrop
        label={t.drop}
        formats={t.formats}
        isBusy={starting.isPending}
        onFile={(file) => starting.mutate({ file, player: '' })}
      />
      {file && names.length > 0 ? (
        <div class="stack">
          <h2 role="alert">{t.whose}</h2>
          <div class="buttons">
            {names.map((player) => (
              <button
                key={player}
                class="button"
                type="button"
                onClick={() => starting.mutate({ file, player })}
              >
                {player}
              </button>
            ))}
          </div>
        </div>
      ) : (
        starting.isError && <FileRefusal error={starting.error} reasons={reasons} />
      )}
      <p class="caption">{t.whereFrom}</p>
    </section>
  );
}
