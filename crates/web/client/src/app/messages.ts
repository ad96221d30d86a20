import { defineMessages } from '../lib/i18n';

export const messages = defineMessages(
  {
    skip: 'Skip to the content',
    navigation: 'Main',
    tools: 'Account and settings',
    signIn: 'Sign in',
    signOut: 'Sign out',
    keep: 'Keep my progress',
    trialOnly: 'A trial cannot do this. Keep your progress first: your Sets stay.',
    offer: 'This is a trial. Choose a username to keep your Puzzle rating and History.',
    account: (username: string) => `Account: ${username}`,
    parting: {
      deleted: 'Your Account is deleted, with all its progress.',
      stillOpen:
        'You are signed out here, but the server could not be told, so your Session is still open. To end it, try again here or change your password.',
      ended: 'Your Session is now ended.',
    },
    toDark: 'Switch to dark colours',
    toLight: 'Switch to light colours',
    notFound: 'There is no such page',
    notFoundText: 'The address may be mistyped.',
    home: 'Go to the Puzzles',
  },
  {
    skip: 'Aller au contenu',
    navigation: 'Principale',
    tools: 'Compte et réglages',
    signIn: 'Se connecter',
    signOut: 'Se déconnecter',
    keep: 'Garder ma progression',
    trialOnly:
      'Un essai ne le permet pas. Gardez d’abord votre progression\u00a0: vos recueils restent.',
    offer: 'Ceci est un essai. Choisissez un nom pour garder votre classement et votre historique.',
    account: (username) => `Compte : ${username}`,
    parting: {
      deleted: 'Votre compte est supprimé, avec toute sa progression.',
      stillOpen:
        'La déconnexion est faite ici, mais le serveur n’a pas pu en être averti, et votre session reste ouverte. Pour la fermer, réessayez ici ou changez de mot de passe.',
      ended: 'Votre session est maintenant fermée.',
    },
    toDark: 'Passer aux couleurs sombres',
    toLight: 'Passer aux couleurs claires',
    notFound: 'Cette page n’existe pas',
    notFoundText: 'L’adresse est peut-être mal saisie.',
    home: 'Aller aux problèmes',
  },
);
