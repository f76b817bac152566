import Learning

/// What the interface asks of the program round it.
package enum Request: Equatable {
  case quit, suspend, repaint, bell
  /// Work for another process, so that it never holds up a card: exchanging with the sync folder, and fitting the
  /// scheduler after an import.
  case sync, fit
  case edit(EditorPlace)
  /// Plays a sound. `isAsked` is false if it plays automatically because its card came up.
  case sound(Sound, isAsked: Bool)
  /// Stops the sound of a card that has gone.
  case stopSound
  /// Opens a file or a web address with the desktop's program for it.
  case open(String)
  /// Copies text to the clipboard.
  case copy(String)
}

package enum Sound: Equatable {
  /// Text to speak in a language such as `es` or `pt_BR`.
  case speak(String, language: String)
  case play([String])
}
