// English, which the other languages are translated from.

import { EndReason, Side, Variant } from "#proto/board";
import { ErrorReason } from "#proto/errors";
import { OfferKind, Phrase } from "#proto/game";
import { Pace } from "#proto/player";
import { ReportKind } from "#proto/player_service";
import { Judgement } from "#proto/rules_service";

export type Words = typeof en;

/** A sentence, or one made with the server's own message. */
type Refusals = Partial<Record<ErrorReason, string | ((message: string) => string)>>;

const side = (it: Side): string => (it === Side.WHITE ? "White" : "Black");
const count = (n: number, one: string, many = `${one}s`): string =>
  `${n}\u00a0${n === 1 ? one : many}`;

export const en = {
  /** Who made a translation. It is shown at the foot of each page. */
  translation: "",

  site: {
    navigation: "Site",
    play: "Play",
    learn: "Learn",
    yourName: "Your name",
    optional: "Optional",
    open: "Open",
    cancel: "Cancel",
    close: "Close",
    showMore: "Show more",
    loading: "Loading…",
    cannotShow: "This cannot be shown",
    notLoaded: "This part of the site could not be loaded.",
    reload: "Reload",
    startAGame: "Start a new game",
    offline: "Offline. Reconnecting…",
    guestRefused:
      "The server does not know your guest just now. It is kept, and tried again. If you start a game meanwhile, you play as a new guest.",
  },

  preferences: {
    title: "Preferences",
    coordinates: "Show coordinates",
    moveHints: "Mark the moves that I can make",
    sound: "Play sounds",
    formerGuests: "Other guests of this browser",
    switchBack: "Switch to this guest",
  },

  names: {
    side,
    you: "you",
    bot: "Bot",
    botLevel: (level: string): string => `Bot level ${level}`,
    guest: (tag: string): string => `Guest ${tag}`,
    emptySeat: "Empty seat",
    deletedPlayer: "Deleted player",
    rated: "Rated",
    paces: { [Pace.UNSPECIFIED]: "", [Pace.LIVE]: "Live", [Pace.TURN_BASED]: "Turn-based" },
    /** Any that is missing has the server's name. */
    variants: { [Variant.IMPASSE_10X10]: "Impasse 10×10" } as Partial<Record<Variant, string>>,
  },

  time: {
    none: "None",
    noClock: "No clock",
    perMove: (time: string): string => `${time}/move`,
    days: (n: number): string => count(n, "day"),
  },

  columns: { rank: "Rank", player: "Player", rating: "Rating", points: "Points", tally: "W–D–L" },

  share: {
    link: "Link to this page",
    copy: "Copy",
    copied: "Copied",
    orCode: "Or read out the code:",
    haveCode: "Have a code?",
  },

  home: {
    title: "Checkers, draughts and Impasse",
    welcome: "Pull up a chair.",
    aboutDraughts: "Jump, crown and clear the board.",
    aboutImpasse: "Mark Steere’s race to get your own checkers off the board.",
    learnImpasse: "Learn Impasse in five minutes",
    yourGames: "Your games",
    openGames: "Open games",
    nobodyWaits: "Nobody is waiting. List a game of your own, and the next visitor can join you.",
    beingPlayed: "Being played",
    nothingToWatch: "There is nothing to watch just now.",
    finishedGames: "Your finished games",
  },

  setup: {
    title: "New game",
    game: "Game",
    opponent: "Opponent",
    opponents: { bot: "Bot", friend: "Friend", quick: "Quick match", screen: "One screen" },
    level: "Bot level",
    side: "Your side",
    randomSide: "Random",
    clock: "Clock",
    listed: "Also list it in the lobby, for anyone to join",
    rated: "Rated",
    fromPosition: "Start from a position",
    fen: "Position as FEN",
    start: {
      bot: "Play the bot",
      friend: "Get a link to send",
      quick: "Find an opponent",
      screen: "Play on this screen",
    },
    seeking: "Looking for an opponent",
    seekStopped: "You are in a live game, so the search for an opponent has stopped.",
    othersSeeking: (n: number): string =>
      n === 0 ? "Nobody else wants this game yet" : `${count(n, "other")} looking for this game`,
  },

  cards: {
    oneScreen: "On one screen",
    ownStart: "Custom position",
    waiting: "Waiting",
    invitesYou: "Invites you",
    join: "Join",
    watch: "Watch",
    theirMove: "Their move",
    won: (name: string): string => `${name} won`,
    timeLeft: (time: string): string => `${time} left`,
  },

  announce: {
    invited: (name: string): string => `${name} invites you to a game.`,
    started: (name: string): string => `Your game against ${name} has begun.`,
  },

  invitation: {
    title: "Invitation",
    waitingForAnswer: "Waiting for an answer",
    waitingForOpponent: "Waiting for an opponent",
    sendLink: "Send this link to a friend. The first to join takes the seat.",
    inLobby: "Your game is in the lobby. You can also send its link to a friend.",
    cancel: "Cancel the game",
    wantsToPlay: "wants to play",
    reserved: "The empty seat is reserved for somebody else.",
    youWouldPlay: (it: Side): string => `You would play ${side(it)}.`,
    ownStart: "This game starts from a custom position, not the usual one.",
    claims: (time: string): string =>
      `If you leave for ${time} on your turn, you can lose the game.`,
    join: "Join the game",
  },

  board: {
    name: "Board",
    square: (number: string): string => `square ${number}`,
    empty: "empty",
    piece: (owner: Side, crowned: boolean, impasse: boolean): string => {
      const [plain, stacked] = impasse ? ["single", "double"] : ["man", "king"];
      return `${side(owner).toLowerCase()} ${crowned ? stacked : plain}`;
    },
    marks: {
      movable: "can move",
      removable: "can be removed",
      selected: "selected",
      target: "move here",
      end: "a jump ends here",
      transpose: "transpose here",
      donor: "can be the donor",
      crowning: "to be crowned",
    },
    pieces: (n: number): string => count(n, "piece"),
    checkersLeft: (n: number): string => `${count(n, "checker")} left`,
    furthestRow: "Furthest row",
    nearestRow: "Nearest row",
  },

  prompts: {
    pickPiece: "Pick a piece to move.",
    pickSquare: "Pick its square, or another piece.",
    pickOrTranspose:
      "Pick its square. On your single, the double passes its top checker over: a transpose.",
    jump: { title: "You must jump", text: "Capturing is compulsory. Pick the piece that jumps." },
    multipleJump: {
      title: "You must jump",
      text: "Pick the piece, then each landing square, or just the last one.",
    },
    keepJumping: {
      title: "Keep jumping",
      text: "The piece must go on. Pick its next landing square.",
    },
    whichJump: {
      title: "Which way?",
      text: "Several captures end there. Pick the next landing square.",
    },
    donor: {
      title: "Choose a donor",
      text: "Pick another of your singles to crown the one in the furthest row.",
    },
    donorAfterBearingOff: {
      title: "Choose a donor",
      text: "Your double bore off. Pick a single to crown the one that waits.",
    },
    impasse: {
      title: "Impasse",
      text: "You have no move, so you take one of your checkers off the board. Pick which.",
    },
  },

  game: {
    noSuchGame: "No such game",
    isPrivate: "This game is private",
    aboutPrivate:
      "Only its players can see it. If you were asked to play, take your seat, and then stay: leaving can lose the game.",
    yourMove: "Your move",
    toMove: (it: Side): string => `${side(it)} to move`,
    played: (it: Side, move: string): string => `${side(it)} played ${move}.`,
    watching: "You are watching.",
    opponentThinks: "Your opponent is thinking.",
    sending: "Sending the move…",
    sendingLater: "Your move is saved, and will be sent when you are back online.",
    moveRefused: (move: string, why: string): string => `Your move ${move} was not played. ${why}`,
    typeMove: "Type a move",
    typeMoveSuchAs: (move: string): string => `Type a move, such as ${move}`,
    startOver: "Start over",
    earlierPosition: "You are looking at an earlier position.",
    backToGame: "Back to the game",
    thinking: "Looking for a hint…",
    hintIs: (move: string): string => `Hint: ${move}`,
    noHint: "No hint came in time. Try again.",
    clockOf: (it: Side): string => `${side(it)}’s clock`,
    moveWithin: "Move within",
    away: "Away",
    opponentAway: "Your opponent is away. Unless they come back soon, you can claim the win.",
    opponentLeft: "Your opponent has left. Claim the win, or wait.",
    claim: "Claim the win",
    actions: "Actions",
    say: "Say",
    sayWhat: "Say something",
    notSaid: "That may not have been heard.",
    ratingWent: (before: string, after: string): string => `Your rating: ${before} → ${after}`,
    tournament: "Tournament",
    rematch: "Rematch",
    rematchWanted: "Your opponent wants a rematch.",
    rematchAsked: "You have asked for a rematch.",
  },

  actions: {
    hint: "Hint",
    takeback: { name: "Take back", label: "Ask to take back a move" },
    draw: { name: "Draw", label: "Offer a draw" },
    clock: { name: "Clock", label: "Change the clock" },
    abandon: { name: "Abandon", label: "Offer to abandon the game" },
    abort: "Abort",
    resign: "Resign",
    sure: (action: string): string => `${action}?`,
    endsAtOnce: "The game ends at once.",
    otherWins: (it: Side): string => `${side(it)} wins the game.`,
    aboutClocks:
      "Go on turn by turn, pause with no clock, or play live again. If your opponent agrees, both clocks start afresh.",
    propose: "Propose",
  },

  offers: {
    proposals: (clock: string): Record<OfferKind, string> => ({
      [OfferKind.UNSPECIFIED]: "",
      [OfferKind.DRAW]: "a draw",
      [OfferKind.TAKEBACK]: "a takeback",
      [OfferKind.ABANDON]: "to stop with no result",
      [OfferKind.CHANGE_CLOCK]: `a new clock: ${clock}`,
    }),
    theirs: (proposal: string): string => `Your opponent proposes ${proposal}.`,
    yours: (proposal: string): string => `You have proposed ${proposal}.`,
    accept: "Accept",
    decline: "Decline",
    withdraw: "Withdraw",
    declined: "The offer was declined.",
    withdrawn: "The offer was withdrawn.",
    lapsed: "The offer no longer stands.",
    expired: "The offer of a live clock has expired.",
  },

  news: {
    tookBack: "The move was taken back.",
    timeGivenBack: "The server was away, and gave that time back.",
    clockChanged: (clock: string): string => `The clock was changed: ${clock}.`,
    boreOff: (it: Side): string =>
      `${side(it)} bore off: a double that reaches its nearest row loses its top checker.`,
  },

  phrases: {
    [Phrase.UNSPECIFIED]: "",
    [Phrase.HELLO]: "Hello!",
    [Phrase.GOOD_LUCK]: "Good luck!",
    [Phrase.NICE_MOVE]: "Nice move!",
    [Phrase.OOPS]: "Oops!",
    [Phrase.ONE_MOMENT]: "One moment",
    [Phrase.GOOD_GAME]: "Good game!",
    [Phrase.THANKS]: "Thanks!",
    [Phrase.GOODBYE]: "Goodbye!",
  },

  results: {
    draw: "Draw",
    none: "No result",
    youWon: "You won",
    youLost: "You lost",
    sideWon: (it: Side): string => `${side(it)} won`,
    causes: (winner: Side, loser: Side): Record<EndReason, string> => ({
      [EndReason.UNSPECIFIED]: "",
      [EndReason.ALL_CAPTURED]: `${side(loser)} has no piece left.`,
      [EndReason.BLOCKED]: `${side(loser)} cannot move.`,
      [EndReason.ALL_REMOVED]: `${side(winner)} has taken every checker off.`,
      [EndReason.RESIGNATION]: `${side(loser)} resigned.`,
      [EndReason.TIMEOUT]: `${side(loser)} ran out of time.`,
      [EndReason.AGREEMENT]: "The players agreed to a draw.",
      [EndReason.REPETITION]: "The same position came up three times.",
      [EndReason.NO_PROGRESS]: "Too many moves passed with no capture and no move of a man.",
      [EndReason.ENDGAME_LIMIT]: "The moves that this ending allows have been used.",
      [EndReason.ABORTED]: "The game was called off.",
      [EndReason.ABANDONED]: "The players agreed to stop.",
      [EndReason.EXPIRED]: "Nobody took the empty seat in time.",
      [EndReason.DECLINED]: "The invitation was declined.",
      [EndReason.NO_FIRST_MOVE]: "A first move was not made in time.",
      [EndReason.ABSENCE]: `${side(loser)} left the game.`,
      [EndReason.FORFEIT]: `${side(loser)} forfeited the game.`,
      [EndReason.ADJUDICATED]: "The operator or the organizer ended the game.",
    }),
  },

  history: {
    moves: "Moves",
    noMoves: "No moves yet.",
    flip: "Flip the board",
    first: "Starting position",
    previous: "Previous move",
    next: "Next move",
    last: "Latest move",
    download: "Download as PDN",
  },

  review: {
    title: "Review",
    toGame: "Back to the result",
    graph: "White’s chances through the game",
    progress: (done: number, all: number): string => `Reviewing move ${done} of ${all}…`,
    marked: "Marked moves.",
    notYet: "This move has not been reviewed yet.",
    judgements: {
      [Judgement.UNSPECIFIED]: "",
      [Judgement.FORCED]: "forced",
      [Judgement.GOOD]: "good",
      [Judgement.INACCURACY]: "inaccuracy",
      [Judgement.MISTAKE]: "mistake",
      [Judgement.BLUNDER]: "blunder",
    },
    better: (move: string): string => `${move} was better.`,
    chances: (percent: number): string => `White’s chances: ${percent}%.`,
    retry: "Try again",
    nextMistake: "Next mistake",
    showLine: "Better line",
    betterLine: "The better line",
    inPlaceOf: (move: string): string => `In place of ${move}. Step forward to see how it goes on.`,
  },

  file: {
    title: "Open a PDN file",
    about: "Step through the games of a record. The server reads the file, and does not keep it.",
    file: "File",
    variant: "Game, if the file does not say",
    tooLarge: (mb: number): string => `The file is larger than ${mb} MB.`,
    noGames: "There is no game in this file.",
    notSent: "The file could not be sent. The server may be away, or take only smaller files.",
    game: "Game of the file",
    another: "Another file",
    atLine: (line: number, text: string): string => `Line ${line}: ${text}`,
  },

  profile: {
    yours: "Your profile",
    since: (day: string): string => `Playing here since ${day}`,
    online: "Online",
    records: "Records",
    rank: (rank: number): string => `Rank ${rank}`,
    provisional: "Provisional",
    graph: (games: number, from: number, to: number): string =>
      `The rating over ${count(games, "game")}, from ${from} to ${to}`,
    pastGames: "Past games",
    noGames: "No finished games yet.",
    rename: "Rename",
    save: "Save",
    export: "Export my data",
    leave: {
      button: "Change guest",
      title: "Let somebody else play?",
      text: "The next game makes a new guest. This one stays in the browser, under Preferences.",
    },
    erase: {
      button: "Delete",
      title: "Delete this guest for good?",
      text: "Your name and ratings are erased, and you lose any games in play. Opponents keep their games, without your name. This cannot be undone.",
    },
    block: {
      button: "Block",
      title: "Block this player?",
      text: "Neither of you can invite, join or be matched with the other. Games in play go on.",
    },
    unblock: "Unblock",
    blocked: "Blocked players",
    report: {
      button: "Report",
      title: "Report this player",
      kind: "For what?",
      kinds: {
        [ReportKind.NAME]: "An offensive name",
        [ReportKind.CHEATING]: "Cheating",
        [ReportKind.STALLING]: "Stalling",
        [ReportKind.OTHER]: "Something else",
      },
      note: "What happened?",
      sent: "The server’s operator has your report.",
    },
  },

  leaders: {
    title: "Leaders",
    pace: "Pace",
    players: "Players",
    people: "People",
    programs: "Programs",
    aroundMe: "Start near my place",
    nobodyYet: "Nobody has a place here yet. It takes about a dozen rated quick matches.",
  },

  tournaments: {
    title: "Tournaments",
    organize: "New tournament",
    yours: "Your tournaments",
    open: "Open for entries",
    noneOpen: "None is open just now. Anybody can organize one.",
    running: "Under way",
    finished: "Finished",
    formats: {
      arena: {
        name: "Arena",
        about: "Until the time is up, whoever is free is paired at once.",
        tieBreak: "Performance",
      },
      swiss: {
        name: "Swiss",
        about: "In each round, players with like scores meet.",
        tieBreak: "Buchholz",
      },
      roundRobin: {
        name: "Round robin",
        about: "Everybody meets everybody.",
        tieBreak: "Sonneborn-Berger",
      },
    },
    rounds: (n: number): string => count(n, "round"),
    entrants: (n: number): string => count(n, "player"),
    waitsForOrganizer: "Waiting for the organizer to start",
    starts: (time: string): string => `Starts ${time}`,
    round: (n: number): string => `Round ${n}`,
    runsUntil: (time: string): string => `Under way until ${time}`,
    ended: (time: string): string => `Finished ${time}`,
    cancelled: "Cancelled",
    organizer: "Organizer:",
    entry: "Entry",
    join: "Join the tournament",
    entered: "You have entered. Keep this page open, and you will be taken to each of your games.",
    leave: {
      button: "Leave",
      title: "Leave the tournament?",
      text: "Your results stay and your games in play go on, but you get no more.",
    },
    start: "Start now",
    nextRound: "Start the next round",
    cancel: {
      button: "Call it off",
      title: "Call the tournament off?",
      text: "It ends now, and its unfinished games count for nothing.",
    },
    table: "Standings",
    nobodyYet: "Nobody has entered yet.",
    withdrawn: "Withdrawn",
    games: "Games",
  },

  organize: {
    name: "Name of the tournament",
    format: "Format",
    rounds: "Rounds",
    minutes: "Length in minutes",
    start: "Start (leave empty to start it yourself)",
    manualRounds: "I start each round myself",
    listed: "List it for anyone to join",
    create: "Create",
  },

  rules: {
    title: "How to play",
    ofEachGame: "The rules of each game",
    withDiagrams: "The rules, with diagrams",
    makingAMove: "Making a move",
    byPointer: "Tap or click a piece and then its square, or drag it there.",
    byKeyboard:
      "On the board, the arrow keys go from square to square, Enter picks and Esc puts the piece back. Off the board, ← and → step through the game. You can also type a move, such as 11-15 or d2-h6.",
    draughtsAim: "Capture or block all your opponent’s pieces. Only the dark squares are used.",
    impasseAim:
      "Be the first to get all your own checkers off the board. Nothing is captured, and there are no draws.",
    movesFirst: (it: Side): string => `${side(it)} moves first.`,
    draws:
      "The game is drawn when a position comes up for the third time, or after a long run of moves with no capture and no move of a man. Where kings fly, some endings have a limit too.",
    credit: "Impasse was invented by Mark Steere.",
    largeBoard:
      "The 10×10 set-up is Crownhead’s own: it continues his pattern, with fifteen checkers a side. The examples below are on the usual board.",
    topics: {
      step: {
        title: "Step",
        text: "A man, which is a plain piece, goes one square diagonally forward.",
      },
      captureForward: {
        title: "Capture",
        text: "Leap over an enemy piece to the empty square behind it, and take it. A man captures forward only.",
      },
      captureBothWays: {
        title: "Capture",
        text: "Leap over an enemy piece to the empty square behind it, and take it. A man captures backward too.",
      },
      optionalCapture: {
        title: "No compulsion",
        text: "You may step although you could capture. But once a piece has jumped, it goes on while it can.",
      },
      anyCapture: {
        title: "Compulsory capture",
        text: "If you can capture you must, and the piece goes on while it can. Which capture is up to you.",
      },
      mostPieces: {
        title: "Compulsory capture",
        text: "If you can capture you must, and you must take as many pieces as you can.",
      },
      mostKings: {
        title: "Kings first",
        text: "Of captures that take as many pieces, play one that takes the most kings.",
      },
      kingsAreSafe: { title: "Kings are safe from men", text: "Only a king can capture a king." },
      italianOrder: {
        title: "Equal captures",
        text: "If they take as many pieces, capture with a king; then take the most kings; then take a king soonest.",
      },
      crowningEndsTurn: {
        title: "Crowning",
        text: "A man that reaches the furthest row becomes a king. That ends the turn.",
      },
      crowningInPassing: {
        title: "Crowning",
        text: "A man that reaches the furthest row becomes a king at once, and captures on as one.",
      },
      noCrowningInPassing: {
        title: "Crowning",
        text: "A man that ends its turn in the furthest row becomes a king. If it can capture on, it must, and stays a man.",
      },
      shortKing: {
        title: "King",
        text: "A king steps and captures like a man, but backward as well as forward.",
      },
      flyingKing: {
        title: "Flying king",
        text: "A king goes any distance along a diagonal. It captures from afar, and may land on any empty square beyond.",
      },
      pieces: {
        title: "Singles and doubles",
        text: "A checker on its own is a single. Two in a stack are a double, shown with a diamond.",
      },
      rows: {
        title: "The end rows",
        text: "Your nearest row is on your side of the board. Forward leads to the furthest row, on your opponent’s.",
      },
      singleSlide: {
        title: "A single slides",
        text: "It goes diagonally forward, over any number of empty squares.",
      },
      doubleSlide: {
        title: "A double slides",
        text: "It goes diagonally backward, over any number of empty squares.",
      },
      transpose: {
        title: "Transpose",
        text: "A double may pass its top checker to one of your singles that touches it diagonally from behind.",
      },
      crown: {
        title: "Crown",
        text: "A single in the furthest row becomes a double: you lift another of your singles, the donor, onto it. If you have no other, it waits for one.",
      },
      bearOff: {
        title: "Bear off",
        text: "A double that reaches your nearest row loses its top checker, which leaves the board.",
      },
      impasse: {
        title: "Impasse",
        text: "If you cannot move, you take one of your checkers off: a single, or the top of a double.",
      },
    },
  },

  tutorial: {
    stepOf: (step: number, steps: number): string => `Step ${step} of ${steps}`,
    back: "Back",
    next: "Next",
    skip: "Skip",
    showMe: "Show me",
    legalButNotTheTask: "That move is allowed, but it is not the one that is asked for.",
    pickYourOwn: (it: Side): string => `You play ${side(it)}. Pick one of your own pieces.`,
    firstGame: "Your first game",
    aboutFirstGame:
      "That is the whole game. Try it against the gentlest bot, with no clock, and with hints if you want them.",
    playLevelOne: "Play level 1",
    reasons: {
      darkSquares: "Only the dark squares are used.",
      diagonals: "Checkers move along diagonals only.",
      singleForward: "A single goes forward only.",
      doubleBackward: "A double goes backward only.",
      singleBlocked: "A single slides over empty squares only. It cannot jump or capture.",
      doubleBlocked:
        "A double slides over empty squares only, or transposes with your own single right behind it.",
      donor: "The donor must be another of your singles.",
      captureRequired: "You can capture, so you must.",
      oneSquare: "A piece steps one square diagonally, or jumps over an enemy next to it.",
      manForward: "A man cannot go backward.",
      occupied: "That square is taken. A piece must land on an empty one.",
      jumpOn: "After a jump, the piece can only jump again.",
      overEnemy: "A jump must pass over an enemy piece.",
    },
    impasse: {
      title: "Learn Impasse",
      about:
        "A race with no captures and no draws. You make each move, and then play a first game.",
      steps: {
        aim: {
          title: "The aim",
          text: "Impasse is a race. The first to get all their own checkers off the board wins. You play White.",
          task: "Your last checker has nowhere left to go. Pick it to take it off.",
          done: "You win! The next steps show how to get there.",
        },
        pieces: {
          title: "Singles and doubles",
          text: "A checker on its own is a single. Two in a stack are a double, shown with a diamond.",
          task: "Move your single: pick it, and then a marked square.",
          done: "That was a single. Singles go up the board, and doubles come back down.",
        },
        rows: {
          title: "Nearest and furthest",
          text: "Your checkers travel between two rows: your nearest, at the bottom, and your furthest, at the top.",
          task: "Send your single all the way to the furthest row.",
          done: "That is where singles are heading. Doubles head for the nearest row.",
        },
        singleSlide: {
          title: "A single slides forward",
          text: "It goes diagonally forward, as far as you like, over empty squares. Nothing is ever jumped or captured.",
          task: "Slide the single on d2 to a5.",
          done: "Long slides save turns, and in a race turns are everything.",
        },
        doubleSlide: {
          title: "A double slides backward",
          text: "It goes the other way: diagonally toward you, as far as you like, over empty squares.",
          task: "Slide the double on e7 to b4.",
          done: "It is well on its way home.",
        },
        transpose: {
          title: "Transposing",
          text: "A double can pass its top checker to your single that touches it from behind. The two have then changed places.",
          task: "Pick the double, and then the single behind it.",
          done: "Both came a row closer to their goals, in one turn.",
        },
        crown: {
          title: "Crowning",
          text: "A single that reaches the furthest row becomes a double: you lift any other of your singles, the donor, onto it.",
          task: "Move c7 to the furthest row, and crown it with the single that has furthest to go.",
          done: "The donor was spared its whole journey, so the rearmost is often the best.",
        },
        wait: {
          title: "A crowning that waits",
          text: "A donor must be a single. If you have no other single, the crowning has to wait.",
          task: "Move your single to the furthest row.",
          done: "It stays a single for now, and is crowned as soon as you have another.",
        },
        bearOff: {
          title: "Bearing off",
          text: "When a double reaches your nearest row, its top checker leaves the board.",
          task: "Bring your double home to the nearest row.",
          done: "One checker fewer! The single that is left sets out again.",
        },
        donorArrives: {
          title: "The wait is over",
          text: "Your single on h8 is waiting for a donor, and bearing off leaves a new single.",
          task: "Bear off with your double.",
          done: "The new single crowned the waiting one at once, in the same turn.",
        },
        impasse: {
          title: "An impasse",
          text: "If you can neither slide nor transpose, you are at an impasse, and take one of your checkers off.",
          task: "Black has blocked you. Pick a single, or the top of a double, to remove.",
          done: "So being blocked helps you. Take care not to block your opponent completely.",
        },
      },
    },
    checkers: {
      title: "Learn checkers",
      about: "Six moves teach the whole game, and then you play a first one.",
      steps: {
        step: {
          title: "A step",
          text: "You win by capturing or blocking all your opponent’s pieces. A man steps one square diagonally forward.",
          task: "You play Black. Pick a man of your front row, and then its square.",
          done: "Men never go back, so each step counts.",
        },
        jump: {
          title: "A jump",
          text: "To capture, leap over an enemy piece to the empty square right behind it.",
          task: "Capture the white man next to yours.",
          done: "It leaves the board.",
        },
        mustJump: {
          title: "You must capture",
          text: "If you can capture, you may not make another move.",
          task: "Find the only move that you are allowed.",
          done: "Good players give a piece away to force a reply like this.",
        },
        chain: {
          title: "Keep jumping",
          text: "If the same piece can capture again after a jump, it must go on.",
          task: "Take two men in one turn.",
          done: "Two at once.",
        },
        crown: {
          title: "Crowning",
          text: "A man that reaches the furthest row becomes a king, and that ends the turn.",
          task: "Make a king.",
          done: "A king wears a crown, and is two checkers high.",
        },
        king: {
          title: "The king",
          text: "A king steps and jumps backward as well as forward.",
          task: "Capture White’s last piece.",
          done: "White has nothing left, so you win!",
        },
      },
    },
  },

  /** Any other reason is given in the server's own words. */
  refusals: {
    [ErrorReason.GUESTS_DISABLED]:
      "This server has guests turned off. To play, use the app that it belongs to.",
    [ErrorReason.GAME_NOT_FOUND]:
      "The link or the code is wrong, or the server no longer has the game.",
    [ErrorReason.TOKEN_MISSING]: "The server does not know who you are.",
    [ErrorReason.STALE_REVISION]: "The game had gone on meanwhile.",
  } as Refusals,
};
