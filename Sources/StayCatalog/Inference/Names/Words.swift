/// What single words of names mean. All are singular and in lower case, as `Name` gives them.
enum Words {
    static func set(_ text: String) -> Set<String> { Set(text.split(whereSeparator: \.isWhitespace).map(String.init)) }

    // MARK: Spelling

    static let fillers = set("of the for per a an is has in de por par pro di del la el du des da der le utc yn")
    static let tableFillers = set(
        "item detail table data list entry record info line date day period range row rel map link master header")
    static let minorUnits = set("cents cent pence pennies centavos centimos centimes paise minor subunits")
    /// What a name that is run together may be made of.
    static let pieces = set(
        """
        per of in is id at on to no out min max minimum maximum number num count night nightly day daily week weekday weekly weekend \
        month monthly stay guest person people adult child children pet extra additional included base price pricing rate \
        cost fee tax charge amount percent discount deposit cleaning resort linen service city tourist security cents \
        room type bedroom hotel home house property listing rental unit booking reservation season seasonal block \
        blocked date start end check from until period calendar availability available image photo url review rating \
        amenity amenities facility facilities plan status deleted published active total average cover main created updated \
        feature gallery range rule detail location address category policy apartment special custom unavailable \
        blackout comment favorite wishlist payment history item occupancy tariff length tier override maintenance window closure class
        """
    ).union(Glossary.words.keys.filter { $0.utf8.count > 3 })

    // MARK: Whose a field is

    static let hotelNouns = set(
        "hotel property listing resort hostel guesthouse motel inn lodge accommodation establishment")
    static let references = set("ref reference referencia referenz rif no nr number numero nummer code codigo codice")
    static let roomNouns = set("room unit")
    static let listingNouns = hotelNouns.union(roomNouns).union(
        set(
            "rental apartment home house villa cabin cottage flat chalet place space homestay suite spot hut bungalow condo caravan yurt"
        ))
    /// An object of this name has the listing's own fields, whatever they are.
    static let plainHolders = listingNouns.union(
        set(
            "detail info information data general basic summary content overview meta metadata spec profile attribute field acf"
        ))
    /// An object of this name has the listing's own amounts and rules.
    static let termHolders = plainHolders.union(
        set(
            """
            price pricing rate fee cost term rule policy setting booking restriction availability capacity location address \
            geo media feature stat offer cover default
            """))
    static let people = set(
        """
        host owner user agent landlord manager author seller company contact customer client creator vendor member account \
        admin staff employee profile organization organisation tenant partner agency
        """)
    /// A name that starts so is about something else than the listing.
    static let others = people.subtracting(["profile"]).union(
        set("nearby similar related seo airport invoicing billing calculated estimated airbnb vrbo bookingcom expedia"))

    /// A link of such a name to another listing shares no room with it.
    static let loose = set(
        """
        similar similarity related nearby recommended recommendation alternative copy copied clone cloned duplicate template \
        translation previous next old redirect compare comparison competitor
        """)

    // MARK: Money

    static let fees = set("fee charge surcharge supplement cleaning")
    static let taxes = set("tax vat gst levy iva mwst tva btw")
    /// A percent of these is as often inside the price as on top of it.
    static let valueAddedTaxes = set("vat gst iva mwst tva btw")
    static let prices = set("price pricing rate tariff fare rent cost multiplier markup")
    static let discounts = set("discount promo promotion rebate")
    /// An amount that a guest never pays as part of a total, or a name that is no amount at all.
    static let unpaid = set(
        """
        deposit bond commission payout revenue earning income net profit margin purchase \
        cancellation refund penalty damage change response acceptance exchange conversion \
        id url link code description note text label policy currency type category class region number count name title \
        status date updated created inclusive include included exempt enabled apply formatted symbol rank score \
        rating star review heart
        """)
    /// A price that is only shown or worked out from the one that is charged.
    static let shownPrices = set(
        """
        original old was previous former strike crossed compare list rack retail market suggested recommended average \
        median min max lowest highest cheapest from starting total range level tier band display hour hourly year sqft sqm \
        square
        """)
    static let chosen = set(
        """
        parking garage breakfast lunch dinner meal board bed crib cot rollaway transfer shuttle pickup taxi optional spa \
        sauna massage laundry bike bicycle kayak boat tour excursion firewood ev wifi internet minibar smoking event addon \
        checkin checkout
        """)
    /// A guest chooses these too, unless a flag says that some are not optional.
    static let extras = set("extra addon service option")
    static let pets = set("pet dog animal")

    /// What a number may be of, other than nights.
    static let measured = set(
        """
        age height width size area sqm sqft weight load temp temperature speed mbp distance km mile altitude elevation walk \
        walking drive driving beach minute hour order sort priority position point floor level bedroom bathroom room unit car \
        vehicle guest adult child infant baby group party visitor seat occupancy capacity quantity qty version bar fridge golf
        """
    ).union([unpaid, chosen, pets, fees, taxes, prices, discounts].joined())

    // MARK: Dates

    static let stays = set(
        "booking booked reserved stay order rental let letting lease tenancy trip hold occupied allocation")
    /// With a first and a last day, and where nothing else is called a booking, these are the bookings.
    static let deals = set("transaction contract visit guest customer client")
    static let closures = set(
        "block blocked blocking blackout closed closure unavailable unavailability maintenance shutdown renovation disabled busy excluded"
    )
    static let openings = set("available open opening free vacant bookable")
    static let calendars = set("calendar availability inventory allotment restriction schedule")
    static let seasons = set("season seasonal").union(prices)
    static let reviews = set("review rating feedback testimonial comment resena bewertung avi")
    /// Rows that have dates, but take no night and set no price.
    static let asides = reviews.union(people.subtracting(["tenant"])).union(
        set(
            """
            payment invoice bill transaction refund payout receipt enquiry inquiry message conversation chat thread log audit \
            history cart basket wishlist wish favorite favourite like bookmark saved search view visit notification session \
            task ticket report migration token email lead analytic stat statistic metric sync feed expense housekeeping rota roster \
            waitlist waiting shift faq quote version backup activity subscription document contract complaint alert job ad advertisement \
            campaign post article attraction coupon voucher extra addon service image guest
            """))
    /// A field that may keep a stay from being booked.
    static let ruleWords = set(
        "notice changeover turnover preparation buffer window advance gap arrival departure restriction")
}
