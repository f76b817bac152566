import Platform
import UnicodeText

/// A few entries in the formats of Debian's dictionaries. Model-written.
extension Scratch {
  package static let edict = """
    　？？？ /A small dictionary/
    猫 [ねこ] /(n) (1) cat/(n) (2) (arch) shamisen/(P)/
    戌 [いぬ] /(n) the Dog (of the zodiac)/(P)/
    犬 [いぬ] /(n) dog/hound/(P)/
    子犬 [こいぬ] /(n) puppy/
    ２人 [ににん] /(n) two persons/
    二人 [ににん] /(n) two persons/
    二人 [ふたり] /(n) two people/(P)/
    鹿 [しか] /(n) deer/(P)/
    魚 [さかな] /(n) fish/(P)/
    魚 [うお] /(n) fish (in compounds)/
    食べる [たべる] /(v1,vt) (1) to eat/(v1,vt) (2) to live on (e.g. a wage)/(P)/
    喰べる [たべる] /(iK) (v1,vt) (1) to eat/(v1,vt) (2) to live on (e.g. a wage)/
    書く [かく] /(v5k,vt) to write/(P)/
    行く [いく] /(v5k-s,vi) to go/(P)/
    来る [くる] /(vk,vi) to come/(P)/
    為る [する] /(vs-i) (uk) to do/(P)/
    勉強 [べんきょう] /(n,vs) study/(P)/
    橋 [はし] /(n) bridge/(P)/
    箸 [はし] /(n) chopsticks/(P)/
    木 [き] /(n) tree/(P)/
    今日 [きょう] /(n) today/(P)/
    今日は [こんにちは] /(int) (uk) hello/(P)/
    役 [やく] /(n) role/(P)/
    立つ [たつ] /(v5t,vi) to stand/(P)/
    役に立つ [やくにたつ] /(exp,v5t) to be useful/(P)/
    高い [たかい] /(adj-i) high/(P)/
    本 [ほん] /(n) book/(P)/
    コーヒー /(n) coffee (dut: koffie)/(P)/
    は /(prt) topic marker/(P)/

    """
  package static let ding = """
    # A small dictionary
    Haus {n} | Häuser {pl} | Gartenhaus {n} | Gartenhäuser {pl} :: house | houses | summer house | summer houses
    Dame {f} (Schach) :: queen (chess)
    Dame {f} | Damen {pl} :: lady | ladies
    eine alte Dame :: an old lady
    stehen {vi} | stehend | gestanden | er/sie steht | ich/er/sie stand :: to stand {stood; stood} | standing | stood | he/she stands | I/he/she stood
    aufstehen {vi} | aufstehend | aufgestanden | er/sie steht auf :: to get up | getting up | got up | he/she gets up
    etw. sehen; etw. erblicken [geh.] {vt} | sehend; erblickend | gesehen; erblickt | sah; erblickte :: to see sth. | seeing | seen | saw
    etw. essen {vt} | essend | gegessen :: to eat sth. | eating | eaten
    Essen {n} :: meal
    etw. erinnern {vt} :: to remind
    sich an etw. erinnern {vr} :: to remember sth.
    schön {adj} | schöner | am schönsten :: beautiful | more beautiful | most beautiful
    früh {adv} :: early
    sein {vi} | ich bin | ich war | ihr wart | wir sind :: to be | I am | I was | you were | we are
    warten {vi} :: to wait
    Ware {f} :: goods
    Fischer {m} :: fisherman
    Berlin [geogr.] :: Berlin

    """

  /// Where a library made by `library()` looks for them.
  package var dataFolder: String { "\(path)/share" }

  package func installDictionaries() throws {
    try write("share/edict/edict", bytes: transcode(Array(Self.edict.utf8), from: "UTF-8", to: "EUC-JP", file: ""))
    try write("share/trans/de-en", Self.ding)
  }
}
