import Testing

@testable import StayImport

struct UsualAmenityTests {
    @Test(arguments: [
        ("Fast wifi – 300 Mbps", ["Wifi"]), ("Wireless Internet", ["Wifi"]), ("Wi-Fi", ["Wifi"]),
        ("Private outdoor pool - heated, lap pool", ["Pool"]), ("Shared pool - ", ["Pool"]),
        ("Free washer –\u{A0}In unit", ["Washer"]), ("Washer / Dryer", ["Washer", "Dryer"]),
        ("55\" HDTV with Netflix, Roku", ["TV"]), ("AC - split type ductless system", ["Air conditioning"]),
        ("Coffee maker: Nespresso", ["Coffee maker"]), ("Shared gym in building", ["Gym"]),
        ("Paid parking lot on premises – 1 space", ["Parking"]),
        ("Free residential garage on premises", ["Parking", "Free parking"]),
        ("Whirlpool refrigerator", ["Refrigerator"]), ("Wifi - Sonos sound system", ["Sound system"]),
    ])
    func aHostsWordingGetsTheUsualName(written: String, usual: [String]) {
        #expect(UsualAmenity.names(for: written) == usual)
    }

    @Test(arguments: [
        "Pool table", "Pool view", "Wireless Intercom", "Buzzer/wireless intercom", "Hair dryer", "Dishwasher",
        "Outdoor kitchen", "Kitchenette", "Shared gym nearby", "Paid parking off premises", "No wifi",
        "Pets live on this property", "Central AC conditioner", "Internet",
    ])
    func aLookalikeGetsNone(written: String) {
        #expect(UsualAmenity.names(for: written).isEmpty)
    }
}
