import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { Link } from 'wouter-preact';
import { language, useLanguage, useMessages } from '../lib/i18n';
import { session } from '../lib/session';
import { useStore } from '../lib/store';
import { Icon, icons } from '../ui/Icon';
import { IconButton } from '../ui/IconButton';
import type { Feature } from './feature';
import { messages } from './messages';
import { Navigation } from './Navigation';
import { ACCOUNT, HOME, SIGN_IN } from './paths';
import { isDark, switchScheme } from './scheme';
import { signOut } from './signOut';

export function Header({ current }: { current: Feature | undefined }) {
  const t = useMessages(messages);
  const shown = useLanguage();
  const other = shown === 'en' ? 'fr' : 'en';
  const dark = useStore(isDark);
  const username = useStore(session)?.username;
  const onAccessPage = current?.routes.some((route) => route.path === SIGN_IN);
  // Where a place's entries need their room, the tools fold into a popover.
  const toolsId = useId();
  const tools = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void tools.current?.togglePopover(false), [current]);
  return (
    <header class="header">
      <Link class="brand" href={HOME}>
        <img src="/icon.svg" alt="" width={28} height={28} />
        Tactica
      </Link>
      <Navigation feature={current} />
      <button
        class="button quiet square header-more"
        type="button"
        popovertarget={toolsId}
        aria-label={t.tools}
      >
        <Icon path={icons.more} />
      </button>
      <div id={toolsId} ref={tools} class="header-tools" popover="auto">
        <button
          class="button quiet square"
          type="button"
          lang={other}
          aria-label={other === 'fr' ? 'Français' : 'English'}
          title={other === 'fr' ? 'Français' : 'English'}
          onClick={() => language.set(other)}
        >
          {other.toUpperCase()}
        </button>
        <IconButton
          icon={dark ? icons.sun : icons.moon}
          label={dark ? t.toLight : t.toDark}
          onClick={switchScheme}
        />
        {username === undefined ? (
          !onAccessPage && (
            <Link class="button small" href={SIGN_IN}>
              {t.signIn}
            </Link>
          )
        ) : username === '' ? (
          <Link class="button small" href={ACCOUNT}>
            {t.keep}
          </Link>
        ) : (
          <>
            <Link
              class="button quiet header-account"
              href={ACCOUNT}
              aria-label={t.account(username)}
            >
              <Icon path={icons.user} />
              <bdi>{username}</bdi>
            </Link>
            <IconButton icon={icons.exit} label={t.signOut} onClick={signOut} />
          </>
        )}
      </div>
    </header>
  );
}
