import StaySupport

/// The words that say nothing, the phrases that mean the same, and the wishes, in one catalog's languages.
package final class Lexicon: Sendable {
    /// Folded words, in order.
    package typealias Phrase = [[UInt8]]

    private static let stopWordLists = [
        "en": """
        a accommodation an and any are around as at be beside by close for from has have i in into is it its \
            looking me my near nearby need next of on or our places please s some somewhere stay that the there to us want \
            we which with
        """,
        "de": """
        am an auf bei das dem den der des die ein eine einem einer fur im in mit nahe und von \
            zu zum zur ich wir suche suchen brauche brauchen bitte unterkunft
        """,
        "es":
            "a al cerca con de del el en la las los para por un una y busco buscamos quiero necesito necesitamos alojamiento favor",
        "fr":
            "a au aux avec d dans de des du en et l la le les pour pres sur un une je j nous cherche cherchons voudrais logement",
        "it": "a al alla con d da del della di e il in l la le per sul un una vicino cerco cerchiamo vorrei alloggio",
        "nl": "aan bij de een en het in met op van voor ik wij we zoek zoeken verblijf",
        "pt":
            "a ao com da das de do dos e em na no o os para perto um uma eu procuro procuramos quero preciso alojamento",
        "sv": "av en ett for i med nara och pa till vid jag vi soker boende",
    ]

    /// A phrase may be in several groups, which do not join: St is Saint and Street, but a saint is no street.
    private static let usualSynonyms = """
        apartment=flat=apt=appartment=appartement=rental unit; garden=backyard; coffee maker=coffee machine; \
        condo=condominium; st=saint; ste=sainte; st=street; mt=mount; \
        ave=avenue; sq=square; harbour=harbor; centre=center=ctr; downtown=city centre=city center; cosy=cozy; \
        theatre=theater; neighbourhood=neighborhood; lift=elevator; hot tub=jacuzzi=whirlpool; \
        wifi=wireless internet; ac=aircon=air conditioning=air conditioner; washer=washing machine; \
        bbq=barbecue=barbeque; tv=tvs=television; fridge=refrigerator; cot=crib; gym=fitness centre=fitness center; \
        pool=swimming pool; parking=car park; bedroom=br=bdrm; sea=ocean; seafront=beachfront=oceanfront; \
        bnb=b b=bed and breakfast; subway=metro=mrt; university=uni=univ; rooftop=roof top
        """

    package static let negations = WordSet(Filler.negations)
    package static let refusals = WordSet(Filler.refusals)
    package static let links = WordSet(Filler.links)
    package static let indifference = WordSet(Filler.indifference)
    package static let needless = WordSet(Filler.needless)
    package static let permissions = WordSet(Filler.permissions)
    package static let belongings = WordSet(Filler.belongings)
    private static let prohibitions = WordSet(Filler.prohibitions)
    package static let nearness = WordSet(Filler.nearness)
    package static let units = WordSet(Filler.units)
    package static let bounds = WordSet(Filler.bounds)
    package static let modifiers = WordSet(Filler.modifiers)
    package static let kinds = WordSet(UsualWishes.kinds)
    private static let chatter = WordSet(Filler.chatter)
    private static let englishStopWords = WordSet(stopWordLists["en", default: ""])

    package let wishes: Wishes
    package let dictionaries: Dictionaries
    private let stopWords: WordSet
    private let hasEnglish: Bool
    /// By the key of each of their phrases.
    private let groups: [[UInt8]: [[Phrase]]]

    package init(_ settings: CatalogSettings) {
        let lists = settings.textLanguages.compactMap { Self.stopWordLists[$0] }
        stopWords = WordSet(lists.joined(separator: " "))
        hasEnglish = settings.textLanguages.contains("en")
        wishes = settings.allWishes
        dictionaries = Dictionaries(languages: settings.textLanguages)
        let stemmer = Stemmer(languages: settings.textLanguages)
        let usual = Self.usualSynonyms.split(separator: ";").map { $0.split(separator: "=").map(String.init) }
        groups = (usual + settings.synonyms).reduce(into: [:]) { groups, written in
            let group = written.map { Folding.tokens($0, loosely: true).map(\.bytes) }
            for phrase in group { groups[Self.key(phrase.map { stemmer.stems(of: $0)[0] }), default: []].append(group) }
        }
    }

    package static func isAllStopWords(english text: String) -> Bool {
        Folding.tokens(text).allSatisfy { englishStopWords.has($0.bytes) }
    }

    /// Whether an amenity says that all it names is lacking: "No pets", "Pets: no", "Haustiere nicht erlaubt".
    package static func isDenial(_ label: [[UInt8]]) -> Bool {
        label.indices.contains { index in
            guard negations.has(label[index]) else { return prohibitions.has(label[index]) }
            return index == 0 || index == label.count - 1 || permissions.has(label[index + 1])
        }
    }

    package func isStopWord(_ word: [UInt8]) -> Bool { stopWords.has(word) }

    package func isChatter(_ word: [UInt8]) -> Bool { hasEnglish && Self.chatter.has(word) }

    /// The phrases that mean the same as the one whose words have these first stems. They include that one.
    package func synonyms(ofStems stems: some Sequence<[UInt8]>) -> [Phrase] {
        Array((groups[Self.key(stems)] ?? []).joined())
    }

    private static func key(_ stems: some Sequence<[UInt8]>) -> [UInt8] { Array(stems.joined(separator: [0])) }
}
