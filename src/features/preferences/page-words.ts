import { readLocale } from "../../templates/locale.js";

const en = {
  preferences: "Your message preferences",
  choose: "Choose what you would like to receive",
  texts: "Text messages",
  textsHint: "All texts, including those about your orders.",
  textsAreOff: "Texts to you are turned off. Contact us if you would like them again.",
  textsAreStopped: "You asked us by text to stop. Reply START to one of our texts to get them again.",
  essential: "Receipts and other essential messages are still sent by email.",
  emailIsOff: "All email to you is turned off. Contact us if you would like it again.",
  nothingToChoose: "We send you only essential messages, so there is nothing to change here.",
  save: "Save preferences",
  saved: "Your preferences have been saved.",
  unsubscribe: "Unsubscribe",
  question: "Stop receiving “%s”?",
  unsubscribed: "You are unsubscribed",
  noLonger: "You will no longer receive “%s”.",
  manage: "Change your preferences",
  help: "Need help?",
  badLink: "This link does not work",
  badLinkHint: "It may have been cut short. Open it again from the message, or copy the whole of it.",
  failed: "Something went wrong",
  failedHint: "Please try again in a moment.",
};

export type Words = typeof en;

const WORDS = {
  en,
  de: {
    preferences: "Ihre Benachrichtigungen",
    choose: "Wählen Sie, was Sie erhalten möchten",
    texts: "SMS",
    textsHint: "Alle SMS, auch die zu Ihren Bestellungen.",
    textsAreOff: "SMS an Sie sind abgeschaltet. Melden Sie sich bei uns, wenn Sie wieder welche möchten.",
    textsAreStopped:
      "Sie haben SMS abbestellt. Antworten Sie mit START auf eine unserer SMS, um wieder welche zu erhalten.",
    essential: "Belege und andere notwendige Nachrichten erhalten Sie weiterhin per E-Mail.",
    emailIsOff: "Alle E-Mails an Sie sind abgeschaltet. Melden Sie sich bei uns, wenn Sie wieder welche möchten.",
    nothingToChoose: "Wir senden Ihnen nur notwendige Nachrichten. Hier gibt es daher nichts zu ändern.",
    save: "Einstellungen speichern",
    saved: "Ihre Einstellungen wurden gespeichert.",
    unsubscribe: "Abmelden",
    question: "Möchten Sie „%s“ nicht mehr erhalten?",
    unsubscribed: "Sie sind abgemeldet",
    noLonger: "Sie erhalten „%s“ nicht mehr.",
    manage: "Einstellungen ändern",
    help: "Brauchen Sie Hilfe?",
    badLink: "Dieser Link funktioniert nicht",
    badLinkHint: "Vielleicht ist er unvollständig. Öffnen Sie ihn erneut aus der Nachricht oder kopieren Sie ihn ganz.",
    failed: "Etwas ist schiefgelaufen",
    failedHint: "Bitte versuchen Sie es gleich noch einmal.",
  },
  es: {
    preferences: "Sus preferencias de mensajes",
    choose: "Elija lo que desea recibir",
    texts: "Mensajes de texto",
    textsHint: "Todos los SMS, incluidos los de sus pedidos.",
    textsAreOff: "Sus SMS están desactivados. Escríbanos si desea volver a recibirlos.",
    textsAreStopped:
      "Nos pidió por SMS que dejáramos de enviarlos. Responda START a uno de ellos para volver a recibirlos.",
    essential: "Los recibos y otros mensajes esenciales se seguirán enviando por correo electrónico.",
    emailIsOff: "Todos sus correos están desactivados. Escríbanos si desea volver a recibirlos.",
    nothingToChoose: "Solo le enviamos mensajes esenciales, así que aquí no hay nada que cambiar.",
    save: "Guardar preferencias",
    saved: "Sus preferencias se han guardado.",
    unsubscribe: "Darse de baja",
    question: "¿Desea dejar de recibir «%s»?",
    unsubscribed: "Se ha dado de baja",
    noLonger: "Ya no recibirá «%s».",
    manage: "Cambiar sus preferencias",
    help: "¿Necesita ayuda?",
    badLink: "Este enlace no funciona",
    badLinkHint: "Puede que esté incompleto. Ábralo de nuevo desde el mensaje o cópielo entero.",
    failed: "Algo ha fallado",
    failedHint: "Inténtelo de nuevo en un momento.",
  },
  fr: {
    preferences: "Vos préférences de communication",
    choose: "Choisissez ce que vous souhaitez recevoir",
    texts: "SMS",
    textsHint: "Tous les SMS, y compris ceux qui concernent vos commandes.",
    textsAreOff: "Vos SMS sont désactivés. Contactez-nous pour en recevoir de nouveau.",
    textsAreStopped: "Vous avez demandé l’arrêt des SMS. Répondez START à l’un d’eux pour en recevoir de nouveau.",
    essential: "Les reçus et autres messages essentiels vous seront toujours envoyés par e-mail.",
    emailIsOff: "Tous vos e-mails sont désactivés. Contactez-nous pour en recevoir de nouveau.",
    nothingToChoose: "Nous ne vous envoyons que des messages essentiels. Il n’y a donc rien à modifier ici.",
    save: "Enregistrer",
    saved: "Vos préférences ont été enregistrées.",
    unsubscribe: "Se désabonner",
    question: "Ne plus recevoir «\u00a0%s\u00a0»\u00a0?",
    unsubscribed: "Désabonnement confirmé",
    noLonger: "Vous ne recevrez plus «\u00a0%s\u00a0».",
    manage: "Modifier vos préférences",
    help: "Besoin d’aide\u00a0?",
    badLink: "Ce lien ne fonctionne pas",
    badLinkHint: "Il est peut-être incomplet. Rouvrez-le depuis le message ou copiez-le en entier.",
    failed: "Une erreur est survenue",
    failedHint: "Veuillez réessayer dans un instant.",
  },
  ja: {
    preferences: "配信設定",
    choose: "受け取るお知らせを選択してください",
    texts: "SMS",
    textsHint: "ご注文に関するものを含む、すべてのSMSが対象です。",
    textsAreOff: "SMSの配信は停止されています。再開をご希望の場合はお問い合わせください。",
    textsAreStopped: "SMSでのご依頼により配信を停止しています。再開するには、当店のSMSにSTARTと返信してください。",
    essential: "領収書などの重要なご連絡は、引き続きメールでお送りします。",
    emailIsOff: "すべてのメール配信が停止されています。再開をご希望の場合はお問い合わせください。",
    nothingToChoose: "重要なご連絡のみをお送りしているため、変更できる項目はありません。",
    save: "設定を保存",
    saved: "設定を保存しました。",
    unsubscribe: "配信停止",
    question: "「%s」の配信を停止しますか？",
    unsubscribed: "配信を停止しました",
    noLonger: "今後「%s」は配信されません。",
    manage: "配信設定を変更する",
    help: "お問い合わせ：",
    badLink: "このリンクは無効です",
    badLinkHint: "リンクが途中で切れている可能性があります。メッセージからもう一度開いてください。",
    failed: "エラーが発生しました",
    failedHint: "しばらくしてからもう一度お試しください。",
  },
} satisfies Record<string, Words>;

export interface Language {
  lang: string;
  words: Words;
}

/** The first of these tags that has a translation, or English. */
export function languageFor(tags: (string | undefined)[]): Language {
  const languages = tags.map((tag) => readLocale(tag ?? "")?.split("-")[0] ?? "");
  const lang = (languages.find((language) => Object.hasOwn(WORDS, language)) ?? "en") as keyof typeof WORDS;
  return { lang, words: WORDS[lang] };
}
