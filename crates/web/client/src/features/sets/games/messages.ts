import { MiningState } from '@tactica/client';
import { defineMessages } from '../../../lib/i18n';
import { counted } from '../messages';

const { english, french } = counted;

export const messages = defineMessages(
  {
    myGames: 'My games',
    drop: 'Drop your games here, and train on your own mistakes',
    formats: 'A PGN file of up to 200 games and 4 MiB.',
    whereFrom:
      'On Lichess, choose “Export games” on your profile. On Chess.com, tick games in your archive and download them.',
    whose: 'Which player are you?',
    setTitle: (day: string) => `My mistakes, ${day}`,
    kindsTitle: 'What you get',
    kinds: [
      ['A missed win', 'You had a win, and played something else. Find it.'],
      ['A better Move', 'You are back before your mistake. Any good Move solves it.'],
      ['What it allowed', 'You take the other side, and punish your own blunder.'],
    ] as [string, string][],
    privacy: 'The server deletes each game once it has looked at it, and keeps only the Puzzles.',
    needsEngine: 'This needs an engine',
    noEngine: 'This server has no chess engine, so it cannot look at your games.',
    toSets: 'Back to Sets',
    badFile: 'This file has no game of standard chess in PGN that names its players.',
    tooMany: 'A file may have 200 games, and you can own 200 Sets. Nothing was started.',
    underWay: 'Other games of yours are still being looked at. Wait, or stop that on their Set.',
    enoughToday: 'You have sent many games today.',
    states: {
      [MiningState.UNSPECIFIED]: '',
      [MiningState.WAITING]: 'Your games are waiting for their turn',
      [MiningState.RUNNING]: 'Looking for your mistakes…',
      [MiningState.DONE]: 'Your games are done',
      [MiningState.CANCELLED]: 'You stopped the search',
      [MiningState.FAILED]: 'The search could not go on',
    },
    progress: (done: number, games: number, found: number) =>
      `${done} of ${english(games, 'game')} · ${english(found, 'Puzzle')} found`,
    mayLeave: 'A game takes some seconds. You can leave this page: the search goes on.',
    playMeanwhile: 'You can start now. Puzzles that are found meanwhile join your next cycle.',
    noMistake: 'No mistake in these games makes a clear Puzzle. Try some that you lost.',
    stop: 'Stop',
  },
  {
    myGames: 'Mes parties',
    drop: 'Déposez vos parties ici, et travaillez vos propres erreurs',
    formats: 'Un fichier PGN de 200 parties et 4 Mio au plus.',
    whereFrom:
      'Sur Lichess, exportez vos parties depuis votre profil. Sur Chess.com, cochez des parties dans vos archives et téléchargez-les.',
    whose: 'Quel joueur êtes-vous\u00a0?',
    setTitle: (day) => `Mes erreurs, ${day}`,
    kindsTitle: 'Ce que vous obtenez',
    kinds: [
      ['Un gain manqué', 'Vous aviez un gain, et avez joué autre chose. Trouvez-le.'],
      ['Un meilleur coup', 'Vous revoici avant votre erreur. Tout bon coup convient.'],
      ['Ce qu’il permettait', 'Vous prenez l’autre camp, et punissez votre propre gaffe.'],
    ],
    privacy:
      'Le serveur efface chaque partie après l’avoir étudiée, et ne garde que les problèmes.',
    needsEngine: 'Il faut un moteur',
    noEngine: 'Ce serveur n’a pas de moteur d’échecs, et ne peut donc pas étudier vos parties.',
    toSets: 'Retour aux recueils',
    badFile: 'Ce fichier n’a aucune partie d’échecs classiques en PGN qui nomme ses joueurs.',
    tooMany:
      'Un fichier peut avoir 200 parties, et vous pouvez posséder 200 recueils. Rien n’a été lancé.',
    underWay:
      'D’autres parties à vous sont encore à l’étude. Attendez, ou arrêtez-les depuis leur recueil.',
    enoughToday: 'Vous avez envoyé beaucoup de parties aujourd’hui.',
    states: {
      [MiningState.UNSPECIFIED]: '',
      [MiningState.WAITING]: 'Vos parties attendent leur tour',
      [MiningState.RUNNING]: 'Recherche de vos erreurs…',
      [MiningState.DONE]: 'Vos parties sont étudiées',
      [MiningState.CANCELLED]: 'Vous avez arrêté la recherche',
      [MiningState.FAILED]: 'La recherche n’a pas pu continuer',
    },
    progress: (done, games, found) =>
      `${french(done, 'partie')} sur ${games} · ${french(found, 'problème')}`,
    mayLeave:
      'Une partie prend quelques secondes. Vous pouvez quitter cette page\u00a0: la recherche continue.',
    playMeanwhile:
      'Vous pouvez commencer. Les problèmes trouvés entre-temps iront dans votre prochain cycle.',
    noMistake: 'Aucune erreur de ces parties ne fait un problème net. Essayez des parties perdues.',
    stop: 'Arrêter',
  },
);
