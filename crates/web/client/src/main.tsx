import './app/font.css';
import './ui/base.css';
import './ui/controls.css';
import './ui/overlays.css';
import { render } from 'preact';
import { App } from './app/App';
import { watchFocus } from './lib/focus';
import { keepPlay, keepPlayOf } from './lib/kept';
import { watchKeyboard } from './lib/keyboard';
import { session } from './lib/session';
import { forgetSpoken } from './ui/Announcer';

keepPlayOf(() => session.value?.username);
session.subscribe(() => {
  keepPlay(null);
  forgetSpoken();
});
watchKeyboard();
const root = document.getElementById('app');
if (root) {
  watchFocus(root);
  render(<App />, root);
}
