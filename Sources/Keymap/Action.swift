import Gestures

/// Everything that a key can ask for, by name, and the one table of their keys. A screen says which actions apply and
/// what each does there, and never names a key.
package enum Action: String, CaseIterable, Sendable {
  // Everywhere
  case quit, help, more, redate, down, up
  case nextTab = "next_tab"
  case previousTab = "previous_tab"
  // Pages, forms and panels
  case accept, proceed, cancel, yes, save, back
  case closeMenu = "close_menu"
  case closeHelp = "close_help"
  case nextField = "next_field"
  case previousField = "previous_field"
  case nextValue = "next_value"
  case previousValue = "previous_value"
  // Learn
  case reveal, good, again, hard, easy, undo, turn, later, hint, extras, pronounce, edit, larger, smaller, zoom, cram
  case setAside = "set_aside"
  case openMedia = "open_media"
  case cramMissed = "cram_missed"
  case moreNewCards = "more_new_cards"
  case anotherDeck = "another_deck"
  case lesson, challenge, bury, details, copy
  case nextDeck = "next_deck"
  case allDecks = "all_decks"
  case write
  case strokeOrder = "stroke_order"
  // Challenge
  case overrule, practise, pick
  case answer1 = "answer_1"
  case answer2 = "answer_2"
  case answer3 = "answer_3"
  case answer4 = "answer_4"
  case changeAsked = "change_asked"
  case changeMode = "change_mode"
  case newQuiz = "new_quiz"
  case playAgain = "play_again"
  case readOn = "read_on"
  case readBack = "read_back"
  // Decks
  case cards, search, tags, reset, remove
  case deckActions = "deck_actions"
  case addCard = "add_card"
  case studyThese = "study_these"
  case readingOptions = "reading_options"
  case chooseExtras = "choose_extras"
  case newDeck = "new_deck"
  case openFile = "open_file"
  case importFile = "import"
  case rename, export, exam, hardest, link

  // Changing cards
  case flag, move, reschedule, mark, sort
  case editHere = "edit_here"
  case flagColor = "flag_color"
  case addTag = "add_tag"
  case removeTag = "remove_tag"
  case setField = "set_field"
  case markRange = "mark_range"
  case markAll = "mark_all"

  // The editor
  case cloze
  case saveNote = "save_note"
  case newLine = "new_line"
  case pickDeck = "pick_deck"
  case pickType = "pick_type"
  case useEditor = "use_editor"
  case editDuplicate = "edit_duplicate"
  case fill, attach

  // Mining and masks
  case mine, occlude, group, ungroup, label, heading
  case skipWord = "skip_word"
  case studyMade = "study_made"
  case newMask = "new_mask"
  case moveMask = "move_mask"
  case sizeMask = "size_mask"
  case otherMasks = "other_masks"
  case findLabels = "find_labels"

  package static let answers: [Action] = [.answer1, .answer2, .answer3, .answer4]

  /// The action's keys, unless the settings give it others. The first is the one that is shown.
  package var usualKeys: [Key] {
    switch self {
    case .quit: ["q", .control("c")]
    case .help: ["?"]
    case .more: ["m"]
    case .redate: ["D"]
    case .down: ["j"]
    case .up: ["k"]
    case .nextTab, .nextField: [.tab]
    case .previousTab, .previousField: [.backTab]

    case .accept: [.enter]
    case .proceed: [.enter, .space]
    case .cancel: [.escape]
    case .yes: ["y"]
    case .save: ["s"]
    case .back: [.left, .escape]
    case .closeMenu: [.escape, "m"]
    case .closeHelp: [.escape, .enter, "?"]
    case .nextValue: [.right]
    case .previousValue: [.left]

    case .reveal: [.space, .enter]
    case .good: [.left, "3"]
    case .again: [.right, "1"]
    case .hard: ["2"]
    case .easy: ["4"]
    case .undo: ["u"]
    case .turn: ["r"]
    case .later: ["l"]
    case .hint: ["t"]
    case .extras: ["x"]
    case .pronounce: ["p"]
    case .edit: ["e"]
    case .larger: ["+", "="]
    case .smaller: ["-"]
    case .zoom: ["z"]
    case .cram: ["c"]
    case .setAside: ["s"]
    case .openMedia: ["o"]
    case .cramMissed: ["x"]
    case .moreNewCards: ["n"]
    case .anotherDeck: ["d"]

    case .lesson: ["L"]
    case .challenge: ["C"]
    case .nextDeck: ["N"]
    case .allDecks: ["A"]
    case .bury: ["b"]
    case .details: ["I"]
    case .copy: ["y"]
    case .write: ["W"]
    case .strokeOrder: ["w"]
    case .changeAsked: ["P"]
    case .exam: ["X"]
    case .hardest: ["H"]
    case .link: ["K"]
    case .overrule: ["o"]
    case .practise: ["p"]
    case .pick: [.enter, .space, .right]
    case .answer1: ["1"]
    case .answer2: ["2"]
    case .answer3: ["3"]
    case .answer4: ["4"]
    case .changeMode: ["c"]
    case .newQuiz: ["n"]
    case .playAgain: ["a"]
    case .readOn: [.right]
    case .readBack: [.left]

    case .cards: [.right]
    case .search: ["/"]
    case .tags: ["t"]
    case .reset: ["r"]
    case .remove: ["x", .delete]
    case .deckActions: [.left]
    case .addCard: ["a"]
    case .studyThese: ["l"]
    case .readingOptions: ["o"]
    case .chooseExtras: ["e"]
    case .newDeck: ["n"]
    case .openFile: ["f"]
    case .importFile: ["I"]
    case .rename: ["R"]
    case .export: ["E"]
    case .flag: ["f"]
    case .move: ["M"]
    case .reschedule: ["d"]
    case .mark: [.space]
    case .sort: ["o"]
    case .editHere: ["i"]
    case .flagColor: ["F"]
    case .addTag: ["g", "#"]
    case .removeTag: ["G"]
    case .setField: ["S"]
    case .markRange: ["v"]
    case .markAll: ["A"]
    case .cloze: [.control("g")]
    case .saveNote: [.control("s")]
    case .newLine: [.control("n")]
    case .pickDeck: [.control("p")]
    case .pickType: [.control("t")]
    case .useEditor: [.control("x")]
    case .editDuplicate: [.control("o")]
    case .fill: [.control("r")]
    case .attach: [.control("v")]

    case .mine: ["T"]
    case .occlude: ["O"]
    case .skipWord: ["s", "l"]
    case .studyMade: ["S"]
    case .newMask: ["n"]
    case .moveMask: ["v", .space]
    case .sizeMask: ["r"]
    case .group: ["g"]
    case .ungroup: ["G"]
    case .label: ["l"]
    case .heading: ["h"]
    case .otherMasks: ["o"]
    case .findLabels: ["f"]
    }
  }
}
