// Portuguese, as in Brazil, model-translated from en.ts. No native speaker has checked it.

import { EndReason, Side, Variant } from "#proto/board";
import { ErrorReason } from "#proto/errors";
import { OfferKind, Phrase } from "#proto/game";
import { Pace } from "#proto/player";
import { ReportKind } from "#proto/player_service";
import { Judgement } from "#proto/rules_service";
import type { Words } from "./en";

const side = (it: Side): string => (it === Side.WHITE ? "brancas" : "pretas");
const count = (n: number, one: string, many = `${one}s`): string =>
  `${n}\u00a0${n === 1 ? one : many}`;
const withDetail = (sentence: string) => (message: string) => `${sentence} (${message})`;

export const pt: Words = {
  translation: "Traduzido por um modelo de linguagem.",

  site: {
    navigation: "Site",
    play: "Jogar",
    learn: "Aprender",
    yourName: "Seu nome",
    optional: "Opcional",
    open: "Abrir",
    cancel: "Cancelar",
    close: "Fechar",
    showMore: "Ver mais",
    loading: "Carregando…",
    cannotShow: "Não é possível mostrar",
    notLoaded: "Não foi possível carregar esta parte do site.",
    reload: "Recarregar",
    startAGame: "Começar uma partida",
    offline: "Sem conexão. Reconectando…",
    guestRefused:
      "O servidor não reconhece o seu convidado agora. Ele fica guardado e será tentado de novo. Se você começar uma partida enquanto isso, jogará como um novo convidado.",
  },

  preferences: {
    title: "Preferências",
    coordinates: "Mostrar as coordenadas",
    moveHints: "Marcar os meus lances possíveis",
    sound: "Tocar sons",
    formerGuests: "Outros convidados deste navegador",
    switchBack: "Usar este convidado",
  },

  names: {
    side: (it) => (it === Side.WHITE ? "Brancas" : "Pretas"),
    you: "você",
    bot: "Bot",
    botLevel: (level) => `Bot de nível ${level}`,
    guest: (tag) => `Convidado ${tag}`,
    emptySeat: "Lugar vago",
    deletedPlayer: "Jogador excluído",
    rated: "Valendo rating",
    paces: { [Pace.UNSPECIFIED]: "", [Pace.LIVE]: "Ao vivo", [Pace.TURN_BASED]: "Por turnos" },
    variants: {
      [Variant.CHECKERS]: "Damas inglesas",
      [Variant.IMPASSE_10X10]: "Impasse 10×10",
      [Variant.INTERNATIONAL]: "Damas internacionais",
      [Variant.RUSSIAN]: "Damas russas",
      [Variant.BRAZILIAN]: "Damas brasileiras",
      [Variant.POOL]: "Damas pool",
      [Variant.ITALIAN]: "Damas italianas",
      [Variant.SPANISH]: "Damas espanholas",
      [Variant.CHECKERS_CASUAL]: "Damas casuais",
    },
  },

  time: {
    none: "Sem",
    noClock: "Sem relógio",
    perMove: (time) => `${time}/lance`,
    days: (n) => count(n, "dia"),
  },

  columns: { rank: "Pos.", player: "Jogador", rating: "Rating", points: "Pontos", tally: "V–E–D" },

  share: {
    link: "Link para esta página",
    copy: "Copiar",
    copied: "Copiado",
    orCode: "Ou dite o código:",
    haveCode: "Tem um código?",
  },

  home: {
    title: "Damas e Impasse",
    welcome: "Puxe uma cadeira.",
    aboutDraughts: "Capture, faça damas e limpe o tabuleiro.",
    aboutImpasse: "A corrida de Mark Steere para tirar as suas próprias peças do tabuleiro.",
    learnImpasse: "Aprenda Impasse em cinco minutos",
    yourGames: "Suas partidas",
    openGames: "Partidas abertas",
    nobodyWaits:
      "Ninguém está esperando. Publique uma partida, e o próximo visitante poderá entrar.",
    beingPlayed: "Em andamento",
    nothingToWatch: "Não há nada para assistir agora.",
    finishedGames: "Suas partidas encerradas",
  },

  setup: {
    title: "Nova partida",
    game: "Jogo",
    opponent: "Adversário",
    opponents: { bot: "Bot", friend: "Amigo", quick: "Jogo rápido", screen: "Mesma tela" },
    level: "Nível do bot",
    side: "Sua cor",
    randomSide: "Sorteio",
    clock: "Relógio",
    listed: "Publicar também, para qualquer um entrar",
    rated: "Valendo rating",
    fromPosition: "Começar de uma posição",
    fen: "Posição em FEN",
    start: {
      bot: "Jogar contra o bot",
      friend: "Criar um link",
      quick: "Encontrar um adversário",
      screen: "Jogar nesta tela",
    },
    seeking: "Procurando um adversário",
    seekStopped: "Você está em uma partida ao vivo, por isso a busca por um adversário parou.",
    othersSeeking: (n) =>
      n === 0 ? "Ninguém mais procura esta partida ainda" : `Mais ${n} à procura desta partida`,
  },

  cards: {
    oneScreen: "Na mesma tela",
    ownStart: "Posição própria",
    waiting: "Aguardando",
    invitesYou: "Convida você",
    join: "Entrar",
    watch: "Assistir",
    theirMove: "Vez do adversário",
    won: (name) => `${name} venceu`,
    timeLeft: (time) => `Restam ${time}`,
  },

  announce: {
    invited: (name) => `${name} convida você para uma partida.`,
    started: (name) => `A sua partida contra ${name} começou.`,
  },

  invitation: {
    title: "Convite",
    waitingForAnswer: "Aguardando resposta",
    waitingForOpponent: "Aguardando um adversário",
    sendLink: "Envie este link a um amigo. O primeiro a entrar fica com o lugar.",
    inLobby: "A sua partida está publicada. Você também pode enviar o link a um amigo.",
    cancel: "Cancelar a partida",
    wantsToPlay: "quer jogar",
    reserved: "O lugar vago está reservado para outra pessoa.",
    youWouldPlay: (it) => `Você jogaria com as ${side(it)}.`,
    ownStart: "Esta partida começa de uma posição própria, não da habitual.",
    claims: (time) => `Se você sair por ${time} na sua vez, pode perder a partida.`,
    join: "Entrar na partida",
  },

  board: {
    name: "Tabuleiro",
    square: (number) => `casa ${number}`,
    empty: "vazia",
    piece: (owner, crowned, impasse) => {
      const [plain, stacked] = impasse ? ["simples", "dupla"] : ["pedra", "dama"];
      return `${crowned ? stacked : plain} ${owner === Side.WHITE ? "branca" : "preta"}`;
    },
    marks: {
      movable: "pode se mover",
      removable: "pode ser retirada",
      selected: "selecionada",
      target: "mover para cá",
      end: "uma captura termina aqui",
      transpose: "transpor aqui",
      donor: "pode ser a doadora",
      crowning: "será coroada",
    },
    pieces: (n) => count(n, "peça"),
    checkersLeft: (n) => count(n, "peça"),
    furthestRow: "Fileira distante",
    nearestRow: "Fileira próxima",
  },

  prompts: {
    pickPiece: "Escolha uma peça.",
    pickSquare: "Escolha a casa, ou outra peça.",
    pickOrTranspose:
      "Escolha a casa. Sobre a sua simples, a dupla passa a peça de cima: uma transposição.",
    jump: { title: "Capture", text: "A captura é obrigatória. Escolha a peça que salta." },
    multipleJump: {
      title: "Capture",
      text: "Escolha a peça e cada casa de chegada, ou só a última.",
    },
    keepJumping: { title: "Continue", text: "A peça tem de seguir. Escolha a próxima casa." },
    whichJump: {
      title: "Por onde?",
      text: "Várias capturas terminam ali. Escolha a próxima casa.",
    },
    donor: {
      title: "Escolha a doadora",
      text: "Escolha outra simples sua para coroar a da fileira distante.",
    },
    donorAfterBearingOff: {
      title: "Escolha a doadora",
      text: "Você tirou uma peça. Escolha uma simples para coroar a que espera.",
    },
    impasse: {
      title: "Impasse",
      text: "Você não tem lance, então retira uma das suas peças. Escolha qual.",
    },
  },

  game: {
    noSuchGame: "Essa partida não existe",
    isPrivate: "Esta partida é privada",
    aboutPrivate:
      "Só os jogadores podem vê-la. Se você foi convidado, ocupe o seu lugar e fique: sair pode custar a partida.",
    yourMove: "Sua vez",
    toMove: (it) => `Vez das ${side(it)}`,
    played: (it, move) => `As ${side(it)} jogaram ${move}.`,
    watching: "Você está assistindo.",
    opponentThinks: "O seu adversário está pensando.",
    sending: "Enviando o lance…",
    sendingLater: "O seu lance está salvo e será enviado quando a conexão voltar.",
    moveRefused: (move, why) => `O seu lance ${move} não foi jogado. ${why}`,
    typeMove: "Digite um lance",
    typeMoveSuchAs: (move) => `Digite um lance, como ${move}`,
    startOver: "Recomeçar",
    earlierPosition: "Você está vendo uma posição anterior.",
    backToGame: "Voltar",
    thinking: "Procurando uma dica…",
    hintIs: (move) => `Dica: ${move}`,
    noHint: "A dica não chegou a tempo. Tente de novo.",
    clockOf: (it) => `Relógio das ${side(it)}`,
    moveWithin: "Jogue em",
    away: "Ausente",
    opponentAway:
      "O seu adversário está ausente. Se não voltar logo, você poderá reivindicar a vitória.",
    opponentLeft: "O seu adversário saiu. Reivindique a vitória ou espere.",
    claim: "Reivindicar",
    actions: "Ações",
    say: "Falar",
    sayWhat: "Diga algo",
    notSaid: "Talvez isso não tenha sido ouvido.",
    ratingWent: (before, after) => `Seu rating: ${before} → ${after}`,
    tournament: "Torneio",
    rematch: "Revanche",
    rematchWanted: "O seu adversário quer revanche.",
    rematchAsked: "Você pediu revanche.",
  },

  actions: {
    hint: "Dica",
    takeback: { name: "Desfazer", label: "Pedir para desfazer um lance" },
    draw: { name: "Empate", label: "Propor empate" },
    clock: { name: "Relógio", label: "Mudar o relógio" },
    abandon: { name: "Anular", label: "Propor anular a partida" },
    abort: "Cancelar",
    resign: "Desistir",
    sure: (action) => `${action}?`,
    endsAtOnce: "A partida termina na hora.",
    otherWins: (it) => `As ${side(it)} vencem.`,
    aboutClocks:
      "Continue por turnos, pause sem relógio ou volte a jogar ao vivo. Se o adversário aceitar, os dois relógios recomeçam.",
    propose: "Propor",
  },

  offers: {
    proposals: (clock) => ({
      [OfferKind.UNSPECIFIED]: "",
      [OfferKind.DRAW]: "empate",
      [OfferKind.TAKEBACK]: "desfazer um lance",
      [OfferKind.ABANDON]: "parar sem resultado",
      [OfferKind.CHANGE_CLOCK]: `outro relógio: ${clock}`,
    }),
    theirs: (proposal) => `O adversário propõe ${proposal}.`,
    yours: (proposal) => `Você propôs ${proposal}.`,
    accept: "Aceitar",
    decline: "Recusar",
    withdraw: "Retirar",
    declined: "A proposta foi recusada.",
    withdrawn: "A proposta foi retirada.",
    lapsed: "A proposta não vale mais.",
    expired: "A proposta de jogar ao vivo expirou.",
  },

  news: {
    tookBack: "O lance foi desfeito.",
    timeGivenBack: "O servidor ficou fora do ar e devolveu esse tempo.",
    clockChanged: (clock) => `O relógio mudou: ${clock}.`,
    boreOff: (it) =>
      `As ${side(it)} tiraram uma peça: a dupla que chega à fileira próxima perde a de cima.`,
  },

  phrases: {
    [Phrase.UNSPECIFIED]: "",
    [Phrase.HELLO]: "Olá!",
    [Phrase.GOOD_LUCK]: "Boa sorte!",
    [Phrase.NICE_MOVE]: "Belo lance!",
    [Phrase.OOPS]: "Opa!",
    [Phrase.ONE_MOMENT]: "Um momento",
    [Phrase.GOOD_GAME]: "Boa partida!",
    [Phrase.THANKS]: "Valeu!",
    [Phrase.GOODBYE]: "Tchau!",
  },

  results: {
    draw: "Empate",
    none: "Sem resultado",
    youWon: "Você venceu",
    youLost: "Você perdeu",
    sideWon: (it) => `As ${side(it)} venceram`,
    causes: (winner, loser) => ({
      [EndReason.UNSPECIFIED]: "",
      [EndReason.ALL_CAPTURED]: `As ${side(loser)} não têm mais peças.`,
      [EndReason.BLOCKED]: `As ${side(loser)} não podem se mover.`,
      [EndReason.ALL_REMOVED]: `As ${side(winner)} tiraram todas as suas peças.`,
      [EndReason.RESIGNATION]: `As ${side(loser)} desistiram.`,
      [EndReason.TIMEOUT]: `O tempo das ${side(loser)} acabou.`,
      [EndReason.AGREEMENT]: "Os jogadores concordaram com o empate.",
      [EndReason.REPETITION]: "A mesma posição ocorreu três vezes.",
      [EndReason.NO_PROGRESS]: "Lances demais sem captura e sem mover uma pedra.",
      [EndReason.ENDGAME_LIMIT]: "Os lances que este final permite se esgotaram.",
      [EndReason.ABORTED]: "A partida foi cancelada.",
      [EndReason.ABANDONED]: "Os jogadores concordaram em parar.",
      [EndReason.EXPIRED]: "Ninguém ocupou o lugar a tempo.",
      [EndReason.DECLINED]: "O convite foi recusado.",
      [EndReason.NO_FIRST_MOVE]: "Um primeiro lance não foi feito a tempo.",
      [EndReason.ABSENCE]: `As ${side(loser)} saíram da partida.`,
      [EndReason.FORFEIT]: `As ${side(loser)} perderam por W.O.`,
      [EndReason.ADJUDICATED]: "O operador ou o organizador encerrou a partida.",
    }),
  },

  history: {
    moves: "Lances",
    noMoves: "Ainda não há lances.",
    flip: "Girar o tabuleiro",
    first: "Posição inicial",
    previous: "Lance anterior",
    next: "Próximo lance",
    last: "Último lance",
    download: "Baixar em PDN",
  },

  review: {
    title: "Análise",
    toGame: "Voltar ao resultado",
    graph: "As chances das brancas ao longo da partida",
    progress: (done, all) => `Analisando o lance ${done} de ${all}…`,
    marked: "Lances marcados.",
    notYet: "Este lance ainda não foi analisado.",
    judgements: {
      [Judgement.UNSPECIFIED]: "",
      [Judgement.FORCED]: "forçado",
      [Judgement.GOOD]: "bom",
      [Judgement.INACCURACY]: "imprecisão",
      [Judgement.MISTAKE]: "erro",
      [Judgement.BLUNDER]: "erro grave",
    },
    better: (move) => `${move} era melhor.`,
    chances: (percent) => `Chances das brancas: ${percent}%.`,
    retry: "Tentar de novo",
    nextMistake: "Próximo erro",
    showLine: "Ver a linha",
    betterLine: "A melhor linha",
    inPlaceOf: (move) => `No lugar de ${move}. Avance para ver a continuação.`,
  },

  file: {
    title: "Abrir um arquivo PDN",
    about: "Percorra as partidas de um arquivo. O servidor o lê e não o guarda.",
    file: "Arquivo",
    variant: "Jogo, se o arquivo não disser",
    tooLarge: (mb) => `O arquivo tem mais de ${mb} MB.`,
    noGames: "Não há nenhuma partida neste arquivo.",
    notSent:
      "Não foi possível enviar o arquivo. O servidor pode estar fora do ar ou só aceitar arquivos menores.",
    game: "Partida do arquivo",
    another: "Outro arquivo",
    atLine: (line, text) => `Linha ${line}: ${text}`,
  },

  profile: {
    yours: "Seu perfil",
    since: (day) => `Joga aqui desde ${day}`,
    online: "On-line",
    records: "Resultados",
    rank: (rank) => `${rank}º lugar`,
    provisional: "Provisório",
    graph: (games, from, to) => `O rating em ${count(games, "partida")}, de ${from} a ${to}`,
    pastGames: "Partidas anteriores",
    noGames: "Ainda não há partidas encerradas.",
    rename: "Mudar o nome",
    save: "Salvar",
    export: "Exportar meus dados",
    leave: {
      button: "Trocar de convidado",
      title: "Deixar outra pessoa jogar?",
      text: "A próxima partida cria um novo convidado. Este fica no navegador, em Preferências.",
    },
    erase: {
      button: "Excluir",
      title: "Excluir este convidado para sempre?",
      text: "O seu nome e os seus ratings são apagados, e você perde as partidas em andamento. Os adversários ficam com as partidas, sem o seu nome. Não é possível desfazer.",
    },
    block: {
      button: "Bloquear",
      title: "Bloquear este jogador?",
      text: "Nenhum dos dois poderá convidar o outro, entrar na partida dele ou ser emparelhado com ele. As partidas em andamento continuam.",
    },
    unblock: "Desbloquear",
    blocked: "Jogadores bloqueados",
    report: {
      button: "Denunciar",
      title: "Denunciar este jogador",
      kind: "Por quê?",
      kinds: {
        [ReportKind.NAME]: "Um nome ofensivo",
        [ReportKind.CHEATING]: "Trapaça",
        [ReportKind.STALLING]: "Enrolação",
        [ReportKind.OTHER]: "Outro motivo",
      },
      note: "O que aconteceu?",
      sent: "O operador do servidor recebeu a sua denúncia.",
    },
  },

  leaders: {
    title: "Ranking",
    pace: "Ritmo",
    players: "Jogadores",
    people: "Pessoas",
    programs: "Programas",
    aroundMe: "Começar perto da minha posição",
    nobodyYet:
      "Ainda não há ninguém aqui. É preciso cerca de uma dúzia de partidas valendo rating.",
  },

  tournaments: {
    title: "Torneios",
    organize: "Novo torneio",
    yours: "Seus torneios",
    open: "Inscrições abertas",
    noneOpen: "Nenhum está aberto agora. Qualquer um pode organizar um.",
    running: "Em andamento",
    finished: "Encerrados",
    formats: {
      arena: {
        name: "Arena",
        about: "Até o tempo acabar, quem está livre é emparelhado na hora.",
        tieBreak: "Desempenho",
      },
      swiss: {
        name: "Suíço",
        about: "A cada rodada se enfrentam jogadores com pontuação parecida.",
        tieBreak: "Buchholz",
      },
      roundRobin: {
        name: "Todos contra todos",
        about: "Cada um enfrenta todos os outros.",
        tieBreak: "Sonneborn-Berger",
      },
    },
    rounds: (n) => count(n, "rodada"),
    entrants: (n) => count(n, "jogador", "jogadores"),
    waitsForOrganizer: "Aguardando o organizador iniciar",
    starts: (time) => `Começa em ${time}`,
    round: (n) => `Rodada ${n}`,
    runsUntil: (time) => `Em andamento até ${time}`,
    ended: (time) => `Terminou em ${time}`,
    cancelled: "Cancelado",
    organizer: "Organização:",
    entry: "Inscrição",
    join: "Inscrever-se",
    entered:
      "Inscrição feita. Deixe esta página aberta, e ela levará você a cada uma das suas partidas.",
    leave: {
      button: "Sair",
      title: "Sair do torneio?",
      text: "Os seus resultados ficam e as partidas em andamento continuam, mas você não terá outras.",
    },
    start: "Iniciar agora",
    nextRound: "Próxima rodada",
    cancel: {
      button: "Suspender",
      title: "Suspender o torneio?",
      text: "Ele termina agora, e as partidas inacabadas não contam.",
    },
    table: "Classificação",
    nobodyYet: "Ninguém se inscreveu ainda.",
    withdrawn: "Saiu",
    games: "Partidas",
  },

  organize: {
    name: "Nome do torneio",
    format: "Formato",
    rounds: "Rodadas",
    minutes: "Duração em minutos",
    start: "Início (deixe vazio para iniciar você mesmo)",
    manualRounds: "Eu inicio cada rodada",
    listed: "Publicar, para qualquer um se inscrever",
    create: "Criar",
  },

  rules: {
    title: "Como jogar",
    ofEachGame: "As regras de cada jogo",
    withDiagrams: "As regras, com diagramas",
    makingAMove: "Fazer um lance",
    byPointer: "Toque ou clique em uma peça e depois na casa dela, ou arraste-a até lá.",
    byKeyboard:
      "No tabuleiro, as setas vão de casa em casa, Enter escolhe e Esc devolve a peça. Fora dele, ← e → percorrem a partida. Você também pode digitar um lance, como 11-15 ou d2-h6.",
    draughtsAim:
      "Capture ou bloqueie todas as peças do adversário. Só as casas escuras são usadas.",
    impasseAim:
      "Seja o primeiro a tirar todas as suas peças do tabuleiro. Nada é capturado, e não há empates.",
    movesFirst: (it) => `As ${side(it)} começam.`,
    draws:
      "Há empate quando uma posição ocorre pela terceira vez, ou após muitos lances sem captura e sem mover uma pedra. Onde as damas voam, alguns finais também têm um limite.",
    credit: "Impasse foi inventado por Mark Steere.",
    largeBoard:
      "A posição inicial de 10×10 é do Crownhead: continua o padrão dele, com quinze peças de cada lado. Os exemplos abaixo usam o tabuleiro habitual.",
    topics: {
      step: {
        title: "Passo",
        text: "A pedra, que é a peça comum, anda uma casa para a frente, na diagonal.",
      },
      captureForward: {
        title: "Captura",
        text: "Salte uma peça adversária até a casa vazia atrás dela, e tome-a. A pedra só captura para a frente.",
      },
      captureBothWays: {
        title: "Captura",
        text: "Salte uma peça adversária até a casa vazia atrás dela, e tome-a. A pedra também captura para trás.",
      },
      optionalCapture: {
        title: "Sem obrigação",
        text: "Você pode dar um passo mesmo podendo capturar. Mas a peça que saltou continua enquanto puder.",
      },
      anyCapture: {
        title: "Captura obrigatória",
        text: "Se puder capturar, você deve, e a peça continua enquanto puder. Você escolhe qual captura.",
      },
      mostPieces: {
        title: "Captura obrigatória",
        text: "Se puder capturar, você deve, e tomando o maior número de peças.",
      },
      mostKings: {
        title: "Damas primeiro",
        text: "Entre capturas do mesmo número de peças, jogue a que toma mais damas.",
      },
      kingsAreSafe: { title: "Pedra não toma dama", text: "Só uma dama pode capturar uma dama." },
      italianOrder: {
        title: "Capturas iguais",
        text: "Se tomam o mesmo número de peças, capture com uma dama; depois, tome mais damas; depois, tome uma dama o quanto antes.",
      },
      crowningEndsTurn: {
        title: "Coroação",
        text: "A pedra que chega à última fileira vira dama. Isso encerra a vez.",
      },
      crowningInPassing: {
        title: "Coroação",
        text: "A pedra que chega à última fileira vira dama na hora, e continua capturando como dama.",
      },
      noCrowningInPassing: {
        title: "Coroação",
        text: "A pedra que termina a vez na última fileira vira dama. Se puder continuar capturando, deve fazê-lo, e continua pedra.",
      },
      shortKing: {
        title: "Dama",
        text: "A dama anda e captura como uma pedra, mas também para trás.",
      },
      flyingKing: {
        title: "Dama voadora",
        text: "A dama percorre qualquer distância na diagonal. Captura de longe e pode parar em qualquer casa vazia adiante.",
      },
      pieces: {
        title: "Simples e duplas",
        text: "Uma peça sozinha é uma simples. Duas empilhadas são uma dupla, marcada com um losango.",
      },
      rows: {
        title: "As fileiras das pontas",
        text: "A sua fileira próxima fica do seu lado do tabuleiro. Avançar leva à fileira distante, do lado do adversário.",
      },
      singleSlide: {
        title: "A simples desliza",
        text: "Ela avança na diagonal, por quantas casas vazias você quiser.",
      },
      doubleSlide: {
        title: "A dupla desliza",
        text: "Ela recua na diagonal, por quantas casas vazias você quiser.",
      },
      transpose: {
        title: "Transpor",
        text: "Uma dupla pode passar a peça de cima para uma simples sua que a toque na diagonal, por trás.",
      },
      crown: {
        title: "Coroar",
        text: "Uma simples na fileira distante vira dupla: você põe sobre ela outra simples sua, a doadora. Se não houver outra, ela espera.",
      },
      bearOff: {
        title: "Tirar",
        text: "A dupla que chega à sua fileira próxima perde a peça de cima, que sai do tabuleiro.",
      },
      impasse: {
        title: "Impasse",
        text: "Se você não tem lance, retira uma das suas peças: uma simples ou a de cima de uma dupla.",
      },
    },
  },

  tutorial: {
    stepOf: (step, steps) => `Passo ${step} de ${steps}`,
    back: "Voltar",
    next: "Próximo",
    skip: "Pular",
    showMe: "Mostre",
    legalButNotTheTask: "Esse lance é permitido, mas não é o que se pede.",
    pickYourOwn: (it) => `Você joga com as ${side(it)}. Escolha uma das suas peças.`,
    firstGame: "Sua primeira partida",
    aboutFirstGame:
      "O jogo é só isso. Experimente contra o bot mais fácil, sem relógio e com dicas, se quiser.",
    playLevelOne: "Jogar contra o nível 1",
    reasons: {
      darkSquares: "Só as casas escuras são usadas.",
      diagonals: "As peças só se movem na diagonal.",
      singleForward: "A simples só vai para a frente.",
      doubleBackward: "A dupla só vai para trás.",
      singleBlocked: "A simples só desliza por casas vazias. Não salta nem captura.",
      doubleBlocked:
        "A dupla só desliza por casas vazias, ou transpõe com a sua simples logo atrás dela.",
      donor: "A doadora tem de ser outra simples sua.",
      captureRequired: "Você pode capturar, então deve.",
      oneSquare: "A peça anda uma casa na diagonal, ou salta uma adversária vizinha.",
      manForward: "A pedra não pode recuar.",
      occupied: "Essa casa está ocupada. É preciso parar em uma vazia.",
      jumpOn: "Depois de um salto, a peça só pode saltar de novo.",
      overEnemy: "O salto tem de passar sobre uma peça adversária.",
    },
    impasse: {
      title: "Aprenda Impasse",
      about:
        "Uma corrida sem capturas nem empates. Você faz cada lance e depois joga uma primeira partida.",
      steps: {
        aim: {
          title: "O objetivo",
          text: "Impasse é uma corrida. Vence quem tirar primeiro todas as suas peças do tabuleiro. Você joga com as brancas.",
          task: "A sua última peça não tem mais para onde ir. Escolha-a para retirá-la.",
          done: "Você venceu! Os próximos passos mostram como chegar aqui.",
        },
        pieces: {
          title: "Simples e duplas",
          text: "Uma peça sozinha é uma simples. Duas empilhadas são uma dupla, marcada com um losango.",
          task: "Mova a sua simples: escolha-a, e depois uma casa marcada.",
          done: "Essa era uma simples. As simples sobem o tabuleiro, e as duplas descem.",
        },
        rows: {
          title: "Próxima e distante",
          text: "As suas peças viajam entre duas fileiras: a próxima, embaixo, e a distante, em cima.",
          task: "Leve a sua simples até a fileira distante.",
          done: "É para lá que vão as simples. As duplas vão para a fileira próxima.",
        },
        singleSlide: {
          title: "A simples avança",
          text: "Ela vai para a frente na diagonal, até onde você quiser, por casas vazias. Nada é saltado nem capturado.",
          task: "Deslize a simples de d2 até a5.",
          done: "Lances longos poupam vezes, e em uma corrida isso é tudo.",
        },
        doubleSlide: {
          title: "A dupla recua",
          text: "Ela vai no sentido oposto: na diagonal, na sua direção, até onde você quiser, por casas vazias.",
          task: "Deslize a dupla de e7 até b4.",
          done: "Ela já está a caminho de casa.",
        },
        transpose: {
          title: "Transpor",
          text: "Uma dupla pode passar a peça de cima para uma simples sua que a toque por trás. Assim as duas trocam de lugar.",
          task: "Escolha a dupla, e depois a simples atrás dela.",
          done: "As duas ficaram uma fileira mais perto da meta, em um só lance.",
        },
        crown: {
          title: "Coroar",
          text: "A simples que chega à fileira distante vira dupla: você põe sobre ela qualquer outra simples sua, a doadora.",
          task: "Leve c7 à fileira distante e coroe-a com a simples que tem mais caminho pela frente.",
          done: "A doadora poupou a viagem toda, por isso a mais atrasada costuma ser a melhor.",
        },
        wait: {
          title: "Uma coroação que espera",
          text: "A doadora tem de ser uma simples. Se você não tem outra, a coroação espera.",
          task: "Leve a sua simples à fileira distante.",
          done: "Por ora ela continua simples, e é coroada assim que você tiver outra.",
        },
        bearOff: {
          title: "Tirar uma peça",
          text: "Quando uma dupla chega à sua fileira próxima, a peça de cima sai do tabuleiro.",
          task: "Leve a sua dupla à fileira próxima.",
          done: "Uma peça a menos! A simples que sobra parte de novo.",
        },
        donorArrives: {
          title: "A espera acabou",
          text: "A sua simples em h8 espera uma doadora, e tirar uma peça deixa uma nova simples.",
          task: "Tire uma peça com a sua dupla.",
          done: "A nova simples coroou a que esperava, no mesmo lance.",
        },
        impasse: {
          title: "Um impasse",
          text: "Se não pode deslizar nem transpor, você está em um impasse e retira uma das suas peças.",
          task: "As pretas bloquearam você. Escolha uma simples, ou a peça de cima de uma dupla, para retirar.",
          done: "Ficar bloqueado ajuda você. Cuidado para não bloquear o adversário por completo.",
        },
      },
    },
    checkers: {
      title: "Aprenda damas inglesas",
      about: "Seis lances ensinam o jogo todo, e depois você joga uma primeira partida.",
      steps: {
        step: {
          title: "Um passo",
          text: "Você vence capturando ou bloqueando todas as peças do adversário. A pedra anda uma casa para a frente, na diagonal.",
          task: "Você joga com as pretas. Escolha uma pedra da sua fileira da frente, e depois a casa.",
          done: "As pedras nunca recuam, então cada passo conta.",
        },
        jump: {
          title: "Um salto",
          text: "Para capturar, salte uma peça adversária até a casa vazia logo atrás dela.",
          task: "Capture a pedra branca ao lado da sua.",
          done: "Ela sai do tabuleiro.",
        },
        mustJump: {
          title: "Capturar é obrigatório",
          text: "Se você pode capturar, não pode fazer outro lance.",
          task: "Encontre o único lance permitido.",
          done: "Bons jogadores entregam uma peça para forçar uma resposta assim.",
        },
        chain: {
          title: "Continue saltando",
          text: "Se depois de um salto a mesma peça pode capturar de novo, ela tem de continuar.",
          task: "Capture duas pedras em um lance.",
          done: "Duas de uma vez.",
        },
        crown: {
          title: "Coroação",
          text: "A pedra que chega à última fileira vira dama, e isso encerra a vez.",
          task: "Faça uma dama.",
          done: "A dama usa coroa e tem duas peças de altura.",
        },
        king: {
          title: "A dama",
          text: "A dama anda e salta tanto para trás quanto para a frente.",
          task: "Capture a última peça branca.",
          done: "As brancas não têm mais nada: você venceu!",
        },
      },
    },
  },

  refusals: {
    [ErrorReason.INVALID_REQUEST]: withDetail("O servidor não aceita isso."),
    [ErrorReason.INVALID_POSITION]: withDetail("A posição não é válida."),
    [ErrorReason.INVALID_NOTATION]: withDetail("Não foi possível ler o lance."),
    [ErrorReason.TOKEN_MISSING]: "O servidor não sabe quem você é.",
    [ErrorReason.NOT_A_PLAYER]: "Só os jogadores da partida podem fazer isso.",
    [ErrorReason.NOT_INVITED]: "O lugar vago está reservado para outra pessoa.",
    [ErrorReason.GUESTS_DISABLED]:
      "Este servidor não aceita convidados. Para jogar, use o aplicativo ao qual ele pertence.",
    [ErrorReason.GAME_NOT_FOUND]:
      "O link ou o código está errado, ou o servidor não tem mais a partida.",
    [ErrorReason.GAME_FINISHED]: "A partida terminou.",
    [ErrorReason.GAME_NOT_FINISHED]: "A partida ainda não terminou.",
    [ErrorReason.SEAT_TAKEN]: "Outra pessoa ocupou o lugar.",
    [ErrorReason.TOO_LATE_TO_ABORT]: "É tarde demais para cancelar a partida.",
    [ErrorReason.NOT_YOUR_TURN]: "Não é a sua vez.",
    [ErrorReason.CAPTURE_REQUIRED]: withDetail("A captura é obrigatória."),
    [ErrorReason.CAPTURE_INCOMPLETE]: withDetail("A captura tem de continuar."),
    [ErrorReason.REMOVAL_REQUIRED]: withDetail("Você tem de retirar uma peça."),
    [ErrorReason.NOT_AT_IMPASSE]: "Só se retira uma peça quando não há lance.",
    [ErrorReason.DONOR_REQUIRED]: withDetail("Indique a doadora."),
    [ErrorReason.AMBIGUOUS_MOVE]: withDetail("Vários lances correspondem."),
    [ErrorReason.ILLEGAL_MOVE]: withDetail("Esse lance não é permitido."),
    [ErrorReason.OFFER_NOT_ALLOWED]: "Você não pode fazer essa proposta agora.",
    [ErrorReason.NO_SUCH_OFFER]: "A proposta não vale mais.",
    [ErrorReason.STALE_REVISION]: "A partida avançou enquanto isso.",
    [ErrorReason.RATE_LIMITED]: "Rápido demais. Espere um momento.",
    [ErrorReason.QUOTA_EXCEEDED]: withDetail("Um limite foi atingido."),
    [ErrorReason.PLAYER_NOT_FOUND]: "Esse jogador não existe.",
    [ErrorReason.PLAYER_BANNED]: withDetail("Você foi banido."),
    [ErrorReason.OPPONENT_UNAVAILABLE]: "Esse jogador não está disponível.",
    [ErrorReason.NAME_REFUSED]: "Esse nome não é permitido.",
    [ErrorReason.FEATURE_DISABLED]: withDetail("Isso não está disponível aqui."),
    [ErrorReason.CLAIM_NOT_ALLOWED]: "Você ainda não pode reivindicar a vitória.",
    [ErrorReason.TOURNAMENT_NOT_FOUND]: "O link ou o código do torneio está errado.",
    [ErrorReason.TOURNAMENT_CLOSED]: withDetail("O torneio não permite mais isso."),
  },
};
