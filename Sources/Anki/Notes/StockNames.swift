import UnicodeText

/// What the name of one of Anki's stock note types says, in the languages that Anki has them in.
package enum StockNames {
  private static let reversed: [String] = """
    revers,invers,invert,umgekehrt,beide richtungen,deux sens,dos senses,omgekeerd,omvänt,baglæns,käänteinen,odwrotn,obrácen,\
    obráten,obratn,obrnjen,irányban,întors,ters kart,teskari,ngược,direktoj,alderantzizko,malairt,обратн,зворотн,адваротн,\
    обърнат,αντεστραμμένη,הופכי,معكوسة,反転,反向,翻转,กลับด้าน,역방향
    """.pieces(",")
  private static let optional: [String] = """
    optio,opcion,opzion,opțion,opsion,opcjon,wahlweise,facultat,valbart,valgfri,valinnainen,volitel,voliteľ,po volji,izbirno,\
    egyik,seçimli,ixtiyoriy,tùy chọn,unu aŭ,aukerako,mar rogha,по выбору,по избор,необов,неабав,επιλογή,אופציונלי,اختيارية,\
    任意,選擇,可选,선택
    """.pieces(",")

  /// Whether a note has a second card, with its sides swapped. `isAskedFor` says that the note's third field is filled.
  package static func isBothWays(_ type: String, isAskedFor: Bool) -> Bool {
    let name = type.lowercased()
    return reversed.contains(where: name.includes) && (isAskedFor || !isOptional(name))
  }

  package static func isOptional(_ type: String) -> Bool { optional.contains(where: type.lowercased().includes) }
}
