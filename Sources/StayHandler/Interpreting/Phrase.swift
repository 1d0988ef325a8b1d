import StayModel

/// One thing that some words of a sentence say.
enum Phrase {
    case bedrooms(Int)
    /// As it was written.
    case bathrooms(String)
    /// Of a hotel, or the bedrooms of a home.
    case rooms(Int)
    /// `isEveryone` where the phrase surely counts the children too, as "family of 4" does.
    case guests(Int, isEveryone: Bool)
    case adults(Int)
    /// `ages` is empty, or has one for each. `parents` is how many adults its wording suggests: two for "our kids".
    case children(Int, ages: [Int], parents: Int = 0)
    /// Whoever is typing, named as one of several.
    case speaker
    /// Adults named by who they are: "my wife". `isWithSpeaker` is false of "for my parents".
    case companions(Int, isWithSpeaker: Bool)
    /// Someone who is coming, but is not counted by any rule. The party is then unclear.
    case otherPeople
    /// Zero for "pet friendly".
    case pets(Int)
    case dates(DateRange)
    case arrival(CalendarDay)
    /// What is left of a month, or of some that follow one another.
    case month(DateRange)
    case nights(Int)
    /// From a Friday.
    case weekend(nights: Int)
    /// A day of leaving, or a choice of days. The dates are then unclear.
    case otherDates
    case budget(Budget)
    case freeCancellation
    case cheapest, bestRated
    /// A phrase that is recognised, so that no other rule reads a part of it, but has no one meaning.
    case unclear
}
