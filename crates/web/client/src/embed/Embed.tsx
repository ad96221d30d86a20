import { useEffect, useState } from 'preact/hooks';
import { useMessages } from '../lib/i18n';
import { useStore } from '../lib/store';
import { Announcer } from '../ui/Announcer';
import type { Tell } from './events';
import { Invitation, Waiting } from './Frame';
import { messages } from './messages';
import { Problem, SetUpProblem } from './Problem';
import { RunBoard } from './RunBoard';
import { isOriginRefused, type Service, startTrial, trial } from './service';
import type { Settings } from './settings';
import { TrainingBoard } from './TrainingBoard';

interface Props {
  settings: Settings;
  service: Service;
  tell: Tell;
  speaks: boolean;
}

export function Embed(props: Props) {
  const t = useMessages(messages);
  return (
    <section class="embed" lang={t.tag} aria-label={t.region}>
      <Admission {...props} />
      {props.speaks && <Announcer />}
    </section>
  );
}

/** Shows a board once there is a token. Nothing is stored before a visitor's first touch. */
function Admission({ settings, service, tell }: Props) {
  const t = useMessages(messages);
  const trialToken = useStore(trial);
  const [hasUser, setHasUser] = useState<boolean>();
  const [isRefused, setRefused] = useState(false);
  const [failure, setFailure] = useState<{ error: unknown }>();
  const [isWanted, setWanted] = useState(false);
  const [name, setName] = useState('');
  useEffect(() => {
    void isOriginRefused().then(setRefused);
    service.hasUser().then(setHasUser, (error: unknown) => setFailure({ error }));
  }, [service]);

  if (settings.mode === 'invalid')
    return (
      <SetUpProblem reason="INVALID_FIELD" text={t.badAttribute(settings.attributes)} tell={tell} />
    );
  if (isRefused)
    return (
      <SetUpProblem
        reason="ORIGIN_NOT_ALLOWED"
        text={t.originRefused(location.origin)}
        tell={tell}
      />
    );

  // A clock, or joining a Set, always waits for the visitor.
  const waits = settings.mode !== 'training' && settings.mode !== 'daily';
  if ((hasUser || (hasUser === false && trialToken)) && (isWanted || !waits)) {
    const shared = { key: hasUser || trialToken, service, tell };
    if (settings.mode === 'training') return <TrainingBoard {...shared} choice={settings.choice} />;
    return (
      <RunBoard
        {...shared}
        settings={{ ...settings, name: settings.name || name }}
        onLeave={() => setWanted(false)}
      />
    );
  }
  if (hasUser === undefined && !failure) return <Waiting />;

  const start = async (typedName: string): Promise<void> => {
    setFailure(undefined);
    setName(typedName);
    const isUser = await service.hasUser();
    if (!isUser) await startTrial();
    setHasUser(isUser);
    setWanted(true);
  };
  return (
    <Invitation
      {...t.invitations[settings.mode]}
      asksName={settings.mode === 'set' && !settings.name}
      onStart={(typedName) =>
        void start(typedName).catch((error: unknown) => setFailure({ error }))
      }
    >
      {failure && <Problem error={failure.error} tell={tell} />}
    </Invitation>
  );
}
