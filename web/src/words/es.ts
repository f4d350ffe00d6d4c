// Spanish, model-translated from en.ts. No native speaker has checked it.

import { EndReason, Side, Variant } from "#proto/board";
import { ErrorReason } from "#proto/errors";
import { OfferKind, Phrase } from "#proto/game";
import { Pace } from "#proto/player";
import { ReportKind } from "#proto/player_service";
import { Judgement } from "#proto/rules_service";
import type { Words } from "./en";

const side = (it: Side): string => (it === Side.WHITE ? "blancas" : "negras");
const count = (n: number, one: string, many = `${one}s`): string =>
  `${n}\u00a0${n === 1 ? one : many}`;
const withDetail = (sentence: string) => (message: string) => `${sentence} (${message})`;

export const es: Words = {
  translation: "Traducido por un modelo de lenguaje.",

  site: {
    navigation: "Sitio",
    play: "Jugar",
    learn: "Aprender",
    yourName: "Tu nombre",
    optional: "Opcional",
    open: "Abrir",
    cancel: "Cancelar",
    close: "Cerrar",
    showMore: "Ver más",
    loading: "Cargando…",
    cannotShow: "No se puede mostrar",
    notLoaded: "No se ha podido cargar esta parte del sitio.",
    reload: "Recargar",
    startAGame: "Empezar una partida",
    offline: "Sin conexión. Reconectando…",
    guestRefused:
      "El servidor no reconoce ahora a tu invitado. Se conserva y se vuelve a probar. Si entretanto empiezas una partida, jugarás como un invitado nuevo.",
  },

  preferences: {
    title: "Preferencias",
    coordinates: "Mostrar las coordenadas",
    moveHints: "Marcar mis jugadas posibles",
    sound: "Reproducir sonidos",
    formerGuests: "Otros invitados de este navegador",
    switchBack: "Usar este invitado",
  },

  names: {
    side: (it) => (it === Side.WHITE ? "Blancas" : "Negras"),
    you: "tú",
    bot: "Bot",
    botLevel: (level) => `Bot de nivel ${level}`,
    guest: (tag) => `Invitado ${tag}`,
    emptySeat: "Asiento libre",
    deletedPlayer: "Jugador eliminado",
    rated: "Puntuable",
    paces: { [Pace.UNSPECIFIED]: "", [Pace.LIVE]: "En vivo", [Pace.TURN_BASED]: "Por turnos" },
    variants: {
      [Variant.CHECKERS]: "Damas inglesas",
      [Variant.IMPASSE_10X10]: "Impasse 10×10",
      [Variant.INTERNATIONAL]: "Damas internacionales",
      [Variant.RUSSIAN]: "Damas rusas",
      [Variant.BRAZILIAN]: "Damas brasileñas",
      [Variant.POOL]: "Damas pool",
      [Variant.ITALIAN]: "Damas italianas",
      [Variant.SPANISH]: "Damas españolas",
      [Variant.CHECKERS_CASUAL]: "Damas informales",
    },
  },

  time: {
    none: "No",
    noClock: "Sin reloj",
    perMove: (time) => `${time}/jugada`,
    days: (n) => count(n, "día"),
  },

  columns: {
    rank: "Pos.",
    player: "Jugador",
    rating: "Puntuación",
    points: "Puntos",
    tally: "G–E–P",
  },

  share: {
    link: "Enlace a esta página",
    copy: "Copiar",
    copied: "Copiado",
    orCode: "O dicta el código:",
    haveCode: "¿Tienes un código?",
  },

  home: {
    title: "Damas e Impasse",
    welcome: "Toma asiento.",
    aboutDraughts: "Captura, corona y despeja el tablero.",
    aboutImpasse: "La carrera de Mark Steere por sacar tus propias fichas del tablero.",
    learnImpasse: "Aprende Impasse en cinco minutos",
    yourGames: "Tus partidas",
    openGames: "Partidas abiertas",
    nobodyWaits: "No hay nadie esperando. Publica una partida y el próximo visitante podrá unirse.",
    beingPlayed: "En juego",
    nothingToWatch: "Ahora no hay nada que ver.",
    finishedGames: "Tus partidas terminadas",
  },

  setup: {
    title: "Nueva partida",
    game: "Juego",
    opponent: "Rival",
    opponents: { bot: "Bot", friend: "Amigo", quick: "Buscar rival", screen: "Una pantalla" },
    level: "Nivel del bot",
    side: "Tu color",
    randomSide: "Al azar",
    clock: "Reloj",
    listed: "Publicarla también, para que cualquiera se una",
    rated: "Puntuable",
    fromPosition: "Empezar desde una posición",
    fen: "Posición en FEN",
    start: {
      bot: "Jugar contra el bot",
      friend: "Crear un enlace",
      quick: "Encontrar un rival",
      screen: "Jugar en esta pantalla",
    },
    seeking: "Buscando un rival",
    seekStopped: "Estás en una partida en vivo, así que se ha dejado de buscar rival.",
    othersSeeking: (n) =>
      n === 0 ? "Nadie más busca aún esta partida" : `${n} más en busca de esta partida`,
  },

  cards: {
    oneScreen: "En una pantalla",
    ownStart: "Posición propia",
    waiting: "En espera",
    invitesYou: "Te invita",
    join: "Unirse",
    watch: "Ver",
    theirMove: "Juega tu rival",
    won: (name) => `Ganó ${name}`,
    timeLeft: (time) => `Quedan ${time}`,
  },

  announce: {
    invited: (name) => `${name} te invita a una partida.`,
    started: (name) => `Tu partida contra ${name} ha empezado.`,
  },

  invitation: {
    title: "Invitación",
    waitingForAnswer: "Esperando respuesta",
    waitingForOpponent: "Esperando a un rival",
    sendLink: "Envía este enlace a un amigo. El primero en unirse ocupa el asiento.",
    inLobby: "Tu partida está publicada. También puedes enviar su enlace a un amigo.",
    cancel: "Cancelar la partida",
    wantsToPlay: "quiere jugar",
    reserved: "El asiento libre está reservado para otra persona.",
    youWouldPlay: (it) => `Jugarías con las ${side(it)}.`,
    ownStart: "Esta partida empieza desde una posición propia, no desde la habitual.",
    claims: (time) => `Si te ausentas ${time} en tu turno, puedes perder la partida.`,
    join: "Unirse a la partida",
  },

  board: {
    name: "Tablero",
    square: (number) => `casilla ${number}`,
    empty: "vacía",
    piece: (owner, crowned, impasse) => {
      const [plain, stacked] = impasse ? ["simple", "doble"] : ["peón", "dama"];
      return `${crowned ? stacked : plain} de las ${side(owner)}`;
    },
    marks: {
      movable: "puede moverse",
      removable: "puede retirarse",
      selected: "seleccionada",
      target: "mover aquí",
      end: "aquí termina una captura",
      transpose: "transponer aquí",
      donor: "puede ser la donante",
      crowning: "se va a coronar",
    },
    pieces: (n) => count(n, "pieza"),
    checkersLeft: (n) => count(n, "ficha"),
    furthestRow: "Fila lejana",
    nearestRow: "Fila cercana",
  },

  prompts: {
    pickPiece: "Elige una pieza.",
    pickSquare: "Elige su casilla, u otra pieza.",
    pickOrTranspose:
      "Elige su casilla. Sobre tu simple, la doble le pasa su ficha de arriba: una transposición.",
    jump: { title: "Debes capturar", text: "La captura es obligatoria. Elige la pieza que salta." },
    multipleJump: {
      title: "Debes capturar",
      text: "Elige la pieza y cada casilla de llegada, o solo la última.",
    },
    keepJumping: {
      title: "Sigue saltando",
      text: "La pieza debe seguir. Elige su próxima casilla.",
    },
    whichJump: {
      title: "¿Por dónde?",
      text: "Varias capturas acaban ahí. Elige la próxima casilla.",
    },
    donor: {
      title: "Elige la donante",
      text: "Elige otra de tus simples para coronar la de la fila lejana.",
    },
    donorAfterBearingOff: {
      title: "Elige la donante",
      text: "Has sacado una ficha. Elige una simple para coronar la que espera.",
    },
    impasse: {
      title: "Impasse",
      text: "No puedes mover, así que retiras una de tus fichas. Elige cuál.",
    },
  },

  game: {
    noSuchGame: "No existe esa partida",
    isPrivate: "Esta partida es privada",
    aboutPrivate:
      "Solo la ven sus jugadores. Si te han invitado, toma asiento y quédate: irte puede costarte la partida.",
    yourMove: "Te toca",
    toMove: (it) => `Juegan las ${side(it)}`,
    played: (it, move) => `Las ${side(it)} han jugado ${move}.`,
    watching: "Estás mirando.",
    opponentThinks: "Tu rival está pensando.",
    sending: "Enviando la jugada…",
    sendingLater: "Tu jugada está guardada y se enviará cuando vuelva la conexión.",
    moveRefused: (move, why) => `Tu jugada ${move} no se ha hecho. ${why}`,
    typeMove: "Escribe una jugada",
    typeMoveSuchAs: (move) => `Escribe una jugada, como ${move}`,
    startOver: "Reiniciar",
    earlierPosition: "Estás viendo una posición anterior.",
    backToGame: "Volver",
    thinking: "Buscando una pista…",
    hintIs: (move) => `Pista: ${move}`,
    noHint: "La pista no ha llegado a tiempo. Prueba otra vez.",
    clockOf: (it) => `Reloj de las ${side(it)}`,
    moveWithin: "Juega en",
    away: "Ausente",
    opponentAway: "Tu rival está ausente. Si no vuelve pronto, podrás reclamar la victoria.",
    opponentLeft: "Tu rival se ha ido. Reclama la victoria o espera.",
    claim: "Reclamar",
    actions: "Acciones",
    say: "Decir",
    sayWhat: "Di algo",
    notSaid: "Puede que no se haya oído.",
    ratingWent: (before, after) => `Tu puntuación: ${before} → ${after}`,
    tournament: "Torneo",
    rematch: "Revancha",
    rematchWanted: "Tu rival quiere la revancha.",
    rematchAsked: "Has pedido la revancha.",
  },

  actions: {
    hint: "Pista",
    takeback: { name: "Deshacer", label: "Pedir deshacer una jugada" },
    draw: { name: "Tablas", label: "Ofrecer tablas" },
    clock: { name: "Reloj", label: "Cambiar el reloj" },
    abandon: { name: "Anular", label: "Proponer anular la partida" },
    abort: "Cancelar",
    resign: "Rendirse",
    sure: (action) => `¿${action}?`,
    endsAtOnce: "La partida termina en el acto.",
    otherWins: (it) => `Ganan las ${side(it)}.`,
    aboutClocks:
      "Sigue por turnos, haz una pausa sin reloj o vuelve a jugar en vivo. Si tu rival acepta, ambos relojes empiezan de nuevo.",
    propose: "Proponer",
  },

  offers: {
    proposals: (clock) => ({
      [OfferKind.UNSPECIFIED]: "",
      [OfferKind.DRAW]: "tablas",
      [OfferKind.TAKEBACK]: "deshacer una jugada",
      [OfferKind.ABANDON]: "dejarlo sin resultado",
      [OfferKind.CHANGE_CLOCK]: `otro reloj: ${clock}`,
    }),
    theirs: (proposal) => `Tu rival propone ${proposal}.`,
    yours: (proposal) => `Has propuesto ${proposal}.`,
    accept: "Aceptar",
    decline: "Rechazar",
    withdraw: "Retirar",
    declined: "La oferta ha sido rechazada.",
    withdrawn: "La oferta ha sido retirada.",
    lapsed: "La oferta ya no sigue en pie.",
    expired: "La oferta de jugar en vivo ha caducado.",
  },

  news: {
    tookBack: "Se ha deshecho la jugada.",
    timeGivenBack: "El servidor ha estado caído y ha devuelto ese tiempo.",
    clockChanged: (clock) => `El reloj ha cambiado: ${clock}.`,
    boreOff: (it) =>
      `Las ${side(it)} sacan una ficha: una doble que llega a su fila cercana pierde la de arriba.`,
  },

  phrases: {
    [Phrase.UNSPECIFIED]: "",
    [Phrase.HELLO]: "¡Hola!",
    [Phrase.GOOD_LUCK]: "¡Suerte!",
    [Phrase.NICE_MOVE]: "¡Buena jugada!",
    [Phrase.OOPS]: "¡Uy!",
    [Phrase.ONE_MOMENT]: "Un momento",
    [Phrase.GOOD_GAME]: "¡Buena partida!",
    [Phrase.THANKS]: "¡Gracias!",
    [Phrase.GOODBYE]: "¡Adiós!",
  },

  results: {
    draw: "Tablas",
    none: "Sin resultado",
    youWon: "Has ganado",
    youLost: "Has perdido",
    sideWon: (it) => `Ganan las ${side(it)}`,
    causes: (winner, loser) => ({
      [EndReason.UNSPECIFIED]: "",
      [EndReason.ALL_CAPTURED]: `Las ${side(loser)} no tienen piezas.`,
      [EndReason.BLOCKED]: `Las ${side(loser)} no pueden mover.`,
      [EndReason.ALL_REMOVED]: `Las ${side(winner)} han sacado todas sus fichas.`,
      [EndReason.RESIGNATION]: `Las ${side(loser)} se han rendido.`,
      [EndReason.TIMEOUT]: `Las ${side(loser)} han agotado su tiempo.`,
      [EndReason.AGREEMENT]: "Los jugadores han acordado tablas.",
      [EndReason.REPETITION]: "La misma posición se ha dado tres veces.",
      [EndReason.NO_PROGRESS]: "Demasiadas jugadas sin capturar ni mover un peón.",
      [EndReason.ENDGAME_LIMIT]: "Se han agotado las jugadas que permite este final.",
      [EndReason.ABORTED]: "La partida se ha cancelado.",
      [EndReason.ABANDONED]: "Los jugadores han acordado dejarlo.",
      [EndReason.EXPIRED]: "Nadie ha ocupado el asiento a tiempo.",
      [EndReason.DECLINED]: "La invitación ha sido rechazada.",
      [EndReason.NO_FIRST_MOVE]: "Una primera jugada no se ha hecho a tiempo.",
      [EndReason.ABSENCE]: `Las ${side(loser)} han dejado la partida.`,
      [EndReason.FORFEIT]: `Las ${side(loser)} pierden por incomparecencia.`,
      [EndReason.ADJUDICATED]: "El operador o el organizador ha terminado la partida.",
    }),
  },

  history: {
    moves: "Jugadas",
    noMoves: "Aún no hay jugadas.",
    flip: "Girar el tablero",
    first: "Posición inicial",
    previous: "Jugada anterior",
    next: "Jugada siguiente",
    last: "Última jugada",
    download: "Descargar en PDN",
  },

  review: {
    title: "Análisis",
    toGame: "Volver al resultado",
    graph: "Las opciones de las blancas durante la partida",
    progress: (done, all) => `Analizando la jugada ${done} de ${all}…`,
    marked: "Jugadas marcadas.",
    notYet: "Esta jugada aún no se ha analizado.",
    judgements: {
      [Judgement.UNSPECIFIED]: "",
      [Judgement.FORCED]: "forzada",
      [Judgement.GOOD]: "buena",
      [Judgement.INACCURACY]: "imprecisión",
      [Judgement.MISTAKE]: "error",
      [Judgement.BLUNDER]: "error grave",
    },
    better: (move) => `Era mejor ${move}.`,
    chances: (percent) => `Opciones de las blancas: ${percent} %.`,
    retry: "Reintentar",
    nextMistake: "Otro error",
    showLine: "Ver la línea",
    betterLine: "La mejor línea",
    inPlaceOf: (move) => `En lugar de ${move}. Avanza para ver cómo sigue.`,
  },

  file: {
    title: "Abrir un archivo PDN",
    about: "Recorre las partidas de un archivo. El servidor lo lee y no lo guarda.",
    file: "Archivo",
    variant: "Juego, si el archivo no lo indica",
    tooLarge: (mb) => `El archivo supera los ${mb} MB.`,
    noGames: "No hay ninguna partida en este archivo.",
    notSent:
      "No se ha podido enviar el archivo. Puede que el servidor esté caído o solo admita archivos menores.",
    game: "Partida del archivo",
    another: "Otro archivo",
    atLine: (line, text) => `Línea ${line}: ${text}`,
  },

  profile: {
    yours: "Tu perfil",
    since: (day) => `Juega aquí desde el ${day}`,
    online: "En línea",
    records: "Resultados",
    rank: (rank) => `Puesto ${rank}`,
    provisional: "Provisional",
    graph: (games, from, to) => `La puntuación en ${count(games, "partida")}, de ${from} a ${to}`,
    pastGames: "Partidas anteriores",
    noGames: "Aún no hay partidas terminadas.",
    rename: "Cambiar el nombre",
    save: "Guardar",
    export: "Exportar mis datos",
    leave: {
      button: "Cambiar de invitado",
      title: "¿Dejar que juegue otra persona?",
      text: "La próxima partida creará un invitado nuevo. Este se queda en el navegador, en Preferencias.",
    },
    erase: {
      button: "Eliminar",
      title: "¿Eliminar este invitado para siempre?",
      text: "Se borran tu nombre y tus puntuaciones, y pierdes las partidas en juego. Tus rivales conservan sus partidas, sin tu nombre. No se puede deshacer.",
    },
    block: {
      button: "Bloquear",
      title: "¿Bloquear a este jugador?",
      text: "Ninguno de los dos podrá invitar al otro, unirse a él ni ser emparejado con él. Las partidas en juego siguen.",
    },
    unblock: "Desbloquear",
    blocked: "Jugadores bloqueados",
    report: {
      button: "Denunciar",
      title: "Denunciar a este jugador",
      kind: "¿Por qué?",
      kinds: {
        [ReportKind.NAME]: "Un nombre ofensivo",
        [ReportKind.CHEATING]: "Trampas",
        [ReportKind.STALLING]: "Pérdida de tiempo",
        [ReportKind.OTHER]: "Otro motivo",
      },
      note: "¿Qué ha pasado?",
      sent: "El operador del servidor ha recibido tu denuncia.",
    },
  },

  leaders: {
    title: "Ranking",
    pace: "Ritmo",
    players: "Jugadores",
    people: "Personas",
    programs: "Programas",
    aroundMe: "Empezar cerca de mi puesto",
    nobodyYet: "Aún no hay nadie aquí. Hace falta una docena de partidas puntuables.",
  },

  tournaments: {
    title: "Torneos",
    organize: "Nuevo torneo",
    yours: "Tus torneos",
    open: "Inscripción abierta",
    noneOpen: "Ahora no hay ninguno abierto. Cualquiera puede organizar uno.",
    running: "En curso",
    finished: "Terminados",
    formats: {
      arena: {
        name: "Arena",
        about: "Hasta que se acabe el tiempo, quien está libre se empareja al momento.",
        tieBreak: "Rendimiento",
      },
      swiss: {
        name: "Suizo",
        about: "En cada ronda se enfrentan jugadores con puntos parecidos.",
        tieBreak: "Buchholz",
      },
      roundRobin: {
        name: "Liga",
        about: "Todos juegan contra todos.",
        tieBreak: "Sonneborn-Berger",
      },
    },
    rounds: (n) => count(n, "ronda"),
    entrants: (n) => count(n, "jugador", "jugadores"),
    waitsForOrganizer: "Esperando a que el organizador lo inicie",
    starts: (time) => `Empieza el ${time}`,
    round: (n) => `Ronda ${n}`,
    runsUntil: (time) => `En curso hasta el ${time}`,
    ended: (time) => `Terminó el ${time}`,
    cancelled: "Cancelado",
    organizer: "Organiza:",
    entry: "Inscripción",
    join: "Inscribirse",
    entered: "Te has inscrito. Deja esta página abierta y te llevará a cada una de tus partidas.",
    leave: {
      button: "Retirarse",
      title: "¿Retirarte del torneo?",
      text: "Tus resultados se conservan y tus partidas en juego siguen, pero no tendrás más.",
    },
    start: "Empezar ya",
    nextRound: "Siguiente ronda",
    cancel: {
      button: "Suspender",
      title: "¿Suspender el torneo?",
      text: "Termina ahora, y sus partidas sin acabar no cuentan.",
    },
    table: "Clasificación",
    nobodyYet: "Aún no se ha inscrito nadie.",
    withdrawn: "Retirado",
    games: "Partidas",
  },

  organize: {
    name: "Nombre del torneo",
    format: "Formato",
    rounds: "Rondas",
    minutes: "Duración en minutos",
    start: "Inicio (déjalo vacío para iniciarlo tú)",
    manualRounds: "Yo inicio cada ronda",
    listed: "Publicarlo, para que cualquiera se inscriba",
    create: "Crear",
  },

  rules: {
    title: "Cómo se juega",
    ofEachGame: "Las reglas de cada juego",
    withDiagrams: "Las reglas, con diagramas",
    makingAMove: "Hacer una jugada",
    byPointer: "Toca o haz clic en una pieza y luego en su casilla, o arrástrala hasta allí.",
    byKeyboard:
      "En el tablero, las flechas van de casilla en casilla, Intro elige y Esc suelta la pieza. Fuera de él, ← y → recorren la partida. También puedes escribir una jugada, como 11-15 o d2-h6.",
    draughtsAim:
      "Captura o bloquea todas las piezas de tu rival. Solo se usan las casillas oscuras.",
    impasseAim:
      "Sé el primero en sacar todas tus fichas del tablero. No se captura nada y no hay tablas.",
    movesFirst: (it) => `Empiezan las ${side(it)}.`,
    draws:
      "Hay tablas cuando una posición se da por tercera vez, o tras muchas jugadas sin capturar ni mover un peón. Donde las damas vuelan, algunos finales tienen además un límite.",
    credit: "Impasse es un invento de Mark Steere.",
    largeBoard:
      "La posición inicial de 10×10 es de Crownhead: continúa su patrón, con quince fichas por bando. Los ejemplos de abajo usan el tablero habitual.",
    topics: {
      step: {
        title: "Paso",
        text: "Un peón, que es una pieza sencilla, avanza una casilla en diagonal.",
      },
      captureForward: {
        title: "Captura",
        text: "Salta sobre una pieza rival hasta la casilla vacía que hay detrás, y quítala. El peón solo captura hacia delante.",
      },
      captureBothWays: {
        title: "Captura",
        text: "Salta sobre una pieza rival hasta la casilla vacía que hay detrás, y quítala. El peón también captura hacia atrás.",
      },
      optionalCapture: {
        title: "Sin obligación",
        text: "Puedes dar un paso aunque puedas capturar. Pero una pieza que ha saltado sigue mientras pueda.",
      },
      anyCapture: {
        title: "Captura obligatoria",
        text: "Si puedes capturar, debes hacerlo, y la pieza sigue mientras pueda. Tú eliges qué captura.",
      },
      mostPieces: {
        title: "Captura obligatoria",
        text: "Si puedes capturar, debes hacerlo, y tomar el mayor número de piezas.",
      },
      mostKings: {
        title: "Primero las damas",
        text: "Entre capturas del mismo número de piezas, juega la que tome más damas.",
      },
      kingsAreSafe: {
        title: "El peón no toma damas",
        text: "Solo una dama puede capturar una dama.",
      },
      italianOrder: {
        title: "Capturas iguales",
        text: "Si toman las mismas piezas, captura con una dama; luego, toma más damas; luego, toma una dama cuanto antes.",
      },
      crowningEndsTurn: {
        title: "Coronación",
        text: "Un peón que llega a la última fila se convierte en dama. Ahí acaba el turno.",
      },
      crowningInPassing: {
        title: "Coronación",
        text: "Un peón que llega a la última fila se convierte en dama al instante, y sigue capturando como tal.",
      },
      noCrowningInPassing: {
        title: "Coronación",
        text: "Un peón que acaba su turno en la última fila se convierte en dama. Si puede seguir capturando, debe hacerlo y sigue siendo peón.",
      },
      shortKing: {
        title: "Dama",
        text: "La dama mueve y captura como un peón, pero también hacia atrás.",
      },
      flyingKing: {
        title: "Dama voladora",
        text: "La dama recorre cualquier distancia en diagonal. Captura de lejos y puede caer en cualquier casilla vacía de más allá.",
      },
      pieces: {
        title: "Simples y dobles",
        text: "Una ficha sola es una simple. Dos apiladas son una doble, marcada con un rombo.",
      },
      rows: {
        title: "Las filas extremas",
        text: "Tu fila cercana está en tu lado del tablero. Avanzar lleva a la fila lejana, en el de tu rival.",
      },
      singleSlide: {
        title: "La simple se desliza",
        text: "Avanza en diagonal, por tantas casillas vacías como quieras.",
      },
      doubleSlide: {
        title: "La doble se desliza",
        text: "Retrocede en diagonal, por tantas casillas vacías como quieras.",
      },
      transpose: {
        title: "Transponer",
        text: "Una doble puede pasar su ficha de arriba a una simple tuya que la toque en diagonal por detrás.",
      },
      crown: {
        title: "Coronar",
        text: "Una simple en la fila lejana se vuelve doble: le pones encima otra de tus simples, la donante. Si no tienes otra, espera.",
      },
      bearOff: {
        title: "Sacar",
        text: "Una doble que llega a tu fila cercana pierde su ficha de arriba, que sale del tablero.",
      },
      impasse: {
        title: "Impasse",
        text: "Si no puedes mover, retiras una de tus fichas: una simple o la de arriba de una doble.",
      },
    },
  },

  tutorial: {
    stepOf: (step, steps) => `Paso ${step} de ${steps}`,
    back: "Atrás",
    next: "Siguiente",
    skip: "Saltar",
    showMe: "Muéstrame",
    legalButNotTheTask: "Esa jugada está permitida, pero no es la que se pide.",
    pickYourOwn: (it) => `Juegas con las ${side(it)}. Elige una de tus piezas.`,
    firstGame: "Tu primera partida",
    aboutFirstGame:
      "Eso es todo el juego. Pruébalo contra el bot más suave, sin reloj y con pistas si las quieres.",
    playLevelOne: "Jugar contra el nivel 1",
    reasons: {
      darkSquares: "Solo se usan las casillas oscuras.",
      diagonals: "Las fichas solo se mueven en diagonal.",
      singleForward: "Una simple solo va hacia delante.",
      doubleBackward: "Una doble solo va hacia atrás.",
      singleBlocked: "Una simple solo se desliza por casillas vacías. No salta ni captura.",
      doubleBlocked:
        "Una doble solo se desliza por casillas vacías, o transpone con tu simple de justo detrás.",
      donor: "La donante debe ser otra de tus simples.",
      captureRequired: "Puedes capturar, así que debes hacerlo.",
      oneSquare: "Una pieza avanza una casilla en diagonal, o salta sobre una rival contigua.",
      manForward: "Un peón no puede retroceder.",
      occupied: "Esa casilla está ocupada. Hay que caer en una vacía.",
      jumpOn: "Tras un salto, la pieza solo puede volver a saltar.",
      overEnemy: "Un salto debe pasar sobre una pieza rival.",
    },
    impasse: {
      title: "Aprende Impasse",
      about:
        "Una carrera sin capturas ni tablas. Tú haces cada jugada y luego juegas una primera partida.",
      steps: {
        aim: {
          title: "El objetivo",
          text: "Impasse es una carrera. Gana quien saca primero todas sus fichas del tablero. Juegas con las blancas.",
          task: "Tu última ficha ya no tiene adónde ir. Elígela para retirarla.",
          done: "¡Has ganado! Los pasos siguientes enseñan cómo llegar hasta aquí.",
        },
        pieces: {
          title: "Simples y dobles",
          text: "Una ficha sola es una simple. Dos apiladas son una doble, marcada con un rombo.",
          task: "Mueve tu simple: elígela, y luego una casilla marcada.",
          done: "Esa era una simple. Las simples suben por el tablero y las dobles bajan.",
        },
        rows: {
          title: "Cercana y lejana",
          text: "Tus fichas viajan entre dos filas: la cercana, abajo, y la lejana, arriba.",
          task: "Lleva tu simple hasta la fila lejana.",
          done: "Hacia ahí van las simples. Las dobles van hacia la fila cercana.",
        },
        singleSlide: {
          title: "La simple avanza",
          text: "Va en diagonal hacia delante, tan lejos como quieras, por casillas vacías. Nunca se salta ni se captura.",
          task: "Desliza la simple de d2 hasta a5.",
          done: "Las jugadas largas ahorran turnos, y en una carrera los turnos lo son todo.",
        },
        doubleSlide: {
          title: "La doble retrocede",
          text: "Va al revés: en diagonal hacia ti, tan lejos como quieras, por casillas vacías.",
          task: "Desliza la doble de e7 hasta b4.",
          done: "Ya va camino de casa.",
        },
        transpose: {
          title: "Transponer",
          text: "Una doble puede pasar su ficha de arriba a una simple tuya que la toque por detrás. Así intercambian sus puestos.",
          task: "Elige la doble, y luego la simple que tiene detrás.",
          done: "Las dos se han acercado una fila a su meta, en un solo turno.",
        },
        crown: {
          title: "Coronar",
          text: "Una simple que llega a la fila lejana se vuelve doble: le pones encima cualquier otra de tus simples, la donante.",
          task: "Lleva c7 a la fila lejana y corónala con la simple a la que le queda más camino.",
          done: "La donante se ha ahorrado todo el viaje, así que la más atrasada suele ser la mejor.",
        },
        wait: {
          title: "Una coronación que espera",
          text: "La donante debe ser una simple. Si no tienes otra, la coronación tiene que esperar.",
          task: "Lleva tu simple a la fila lejana.",
          done: "Por ahora sigue siendo simple, y se corona en cuanto tengas otra.",
        },
        bearOff: {
          title: "Sacar una ficha",
          text: "Cuando una doble llega a tu fila cercana, su ficha de arriba sale del tablero.",
          task: "Lleva tu doble a la fila cercana.",
          done: "¡Una ficha menos! La simple que queda vuelve a ponerse en marcha.",
        },
        donorArrives: {
          title: "Se acabó la espera",
          text: "Tu simple de h8 espera una donante, y al sacar una ficha queda una simple nueva.",
          task: "Saca una ficha con tu doble.",
          done: "La nueva simple ha coronado a la que esperaba, en el mismo turno.",
        },
        impasse: {
          title: "Un impasse",
          text: "Si no puedes deslizar ni transponer, estás en un impasse y retiras una de tus fichas.",
          task: "Las negras te han bloqueado. Elige una simple, o la ficha de arriba de una doble, para retirarla.",
          done: "Estar bloqueado te ayuda. Procura no bloquear del todo a tu rival.",
        },
      },
    },
    checkers: {
      title: "Aprende las damas inglesas",
      about: "Seis jugadas enseñan todo el juego, y luego juegas una primera partida.",
      steps: {
        step: {
          title: "Un paso",
          text: "Ganas si capturas o bloqueas todas las piezas de tu rival. Un peón avanza una casilla en diagonal.",
          task: "Juegas con las negras. Elige un peón de tu fila delantera, y luego su casilla.",
          done: "Los peones nunca retroceden, así que cada paso cuenta.",
        },
        jump: {
          title: "Un salto",
          text: "Para capturar, salta sobre una pieza rival hasta la casilla vacía de justo detrás.",
          task: "Captura el peón blanco que está junto al tuyo.",
          done: "Sale del tablero.",
        },
        mustJump: {
          title: "Debes capturar",
          text: "Si puedes capturar, no puedes hacer otra jugada.",
          task: "Encuentra la única jugada permitida.",
          done: "Los buenos jugadores entregan una pieza para forzar una respuesta así.",
        },
        chain: {
          title: "Sigue saltando",
          text: "Si tras un salto la misma pieza puede capturar otra vez, debe seguir.",
          task: "Captura dos peones en un turno.",
          done: "Dos de una vez.",
        },
        crown: {
          title: "Coronación",
          text: "Un peón que llega a la última fila se convierte en dama, y ahí acaba el turno.",
          task: "Consigue una dama.",
          done: "La dama lleva corona y tiene dos fichas de altura.",
        },
        king: {
          title: "La dama",
          text: "La dama mueve y salta tanto hacia atrás como hacia delante.",
          task: "Captura la última pieza blanca.",
          done: "A las blancas no les queda nada: ¡has ganado!",
        },
      },
    },
  },

  refusals: {
    [ErrorReason.INVALID_REQUEST]: withDetail("El servidor no lo acepta."),
    [ErrorReason.INVALID_POSITION]: withDetail("La posición no es válida."),
    [ErrorReason.INVALID_NOTATION]: withDetail("No se entiende la jugada."),
    [ErrorReason.TOKEN_MISSING]: "El servidor no sabe quién eres.",
    [ErrorReason.NOT_A_PLAYER]: "Solo pueden hacerlo sus jugadores.",
    [ErrorReason.NOT_INVITED]: "El asiento libre está reservado para otra persona.",
    [ErrorReason.GUESTS_DISABLED]:
      "Este servidor no admite invitados. Para jugar, usa la aplicación a la que pertenece.",
    [ErrorReason.GAME_NOT_FOUND]:
      "El enlace o el código no es correcto, o el servidor ya no tiene la partida.",
    [ErrorReason.GAME_FINISHED]: "La partida ha terminado.",
    [ErrorReason.GAME_NOT_FINISHED]: "La partida aún no ha terminado.",
    [ErrorReason.SEAT_TAKEN]: "Otra persona ha ocupado el asiento.",
    [ErrorReason.TOO_LATE_TO_ABORT]: "Ya es tarde para cancelar la partida.",
    [ErrorReason.NOT_YOUR_TURN]: "No es tu turno.",
    [ErrorReason.CAPTURE_REQUIRED]: withDetail("La captura es obligatoria."),
    [ErrorReason.CAPTURE_INCOMPLETE]: withDetail("La captura debe continuar."),
    [ErrorReason.REMOVAL_REQUIRED]: withDetail("Debes retirar una ficha."),
    [ErrorReason.NOT_AT_IMPASSE]: "Solo se retira una ficha cuando no se puede mover.",
    [ErrorReason.DONOR_REQUIRED]: withDetail("Indica la donante."),
    [ErrorReason.AMBIGUOUS_MOVE]: withDetail("Hay varias jugadas que encajan."),
    [ErrorReason.ILLEGAL_MOVE]: withDetail("Esa jugada no está permitida."),
    [ErrorReason.OFFER_NOT_ALLOWED]: "Ahora no puedes hacer esa oferta.",
    [ErrorReason.NO_SUCH_OFFER]: "La oferta ya no sigue en pie.",
    [ErrorReason.STALE_REVISION]: "La partida ha seguido entretanto.",
    [ErrorReason.RATE_LIMITED]: "Demasiado rápido. Espera un momento.",
    [ErrorReason.QUOTA_EXCEEDED]: withDetail("Se ha alcanzado un límite."),
    [ErrorReason.PLAYER_NOT_FOUND]: "No existe ese jugador.",
    [ErrorReason.PLAYER_BANNED]: withDetail("Se te ha expulsado."),
    [ErrorReason.OPPONENT_UNAVAILABLE]: "Ese jugador no está disponible.",
    [ErrorReason.NAME_REFUSED]: "Ese nombre no está permitido.",
    [ErrorReason.FEATURE_DISABLED]: withDetail("Esto no está disponible aquí."),
    [ErrorReason.CLAIM_NOT_ALLOWED]: "Aún no puedes reclamar la victoria.",
    [ErrorReason.TOURNAMENT_NOT_FOUND]: "El enlace o el código del torneo no es correcto.",
    [ErrorReason.TOURNAMENT_CLOSED]: withDetail("El torneo ya no lo permite."),
  },
};
