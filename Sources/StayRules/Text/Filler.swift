/// English that guests say around what they want.
enum Filler {
    /// Unlike a stop word, each is searched for where it is part of a name: "Back Bay", "a flat in Nice".
    static let chatter = """
        about above absolutely across actually after afternoon again against ago ahead all allowed almost alone along \
        already also although always am among amount another anybody anyhow anyone anything anyplace anyway anywhere \
        apart approx approximately aren arent available away back basically because been before behind being below \
        besides between beyond bit both but can cannot cant could couldn couldnt currently d definitely did didn didnt do \
        does doesn doesnt doing don done dont down during each early either else enough especially essential etc even \
        ever every everybody everyone everything exactly except fairly far few fine following further generally he hello \
        her here hers herself hey hi him himself his hopefully how however id ideally if ill im important included \
        includes including inside instead isn isnt itself ive just kind kindly last late later least less like likely ll \
        lot lots m many may maybe might mine more most mostly much must myself nearest nearly necessary neither never no \
        nobody non none nor not nothing now off often ok okay once one ones only onto other others otherwise ought ours \
        ourselves out over own per perhaps plenty plus possible possibly preferable preferably pretty probably proper \
        properly quite rather re really right roughly same several shall she should shouldn since so somebody somehow \
        someone someplace something sometime sometimes soon sort still such sure t than thank thanks their theirs them \
        themselves then these they thing things this those though through throughout thx till together too totally \
        toward towards truly under unless until up upon usually ve very via was wasn way well were weren what whatever \
        whats when whenever where wherever whether while whilst who whom whose why will within without won wont would \
        wouldn yes yet you your yours yourself

        able accept accepting accepts accommodate accommodates afford allow allowing allows appreciate appreciated arrive \
        arrives arriving ask attend attending avoid avoiding become believe book booked booking borrow bring bringing \
        brings brought buy came care catch celebrate celebrating check checking come comes coming consider considering \
        crash deal end enjoy enjoying excluding expect expecting explore exploring fancy feature features featuring feel \
        feeling find finding fit fits flying fussed get gets getting give given go goes going gone got gotta guess had \
        handle hang happen having head heading hear help hire hope hoping interested keep keeping know leave leaving let \
        lets like liked likes live lived locate located look looked looks love loved loves make makes making manage mean \
        meet meeting meetings mind move moving needed needing needs offer offering offers pay paying pick plan planning play \
        playing practice practise prefer preferred prefers provide provided provides put reach recommend recommended \
        relocate relocating rent renting require required requires reserve run running say search searching see seeing \
        seek seeking seem sell send set show showing sit sitting situated sleep sleeping sleeps spend spending stand start \
        starting stayed staying stays stop suit suitable suited suits suggest take takes taking tell think thinking travel \
        traveled traveling travelled travelling tried try trying understand unwind use used uses using visit visiting \
        wake waking wanna wanted wanting wants watch watching welcome welcomes wish wonder wondering worry

        accomodation accommodations anniversary area areas bachelor bachelorette bag bags suitcase suitcases base birthday break business chance \
        choice concert conference convenience day days digs district evening evenings event exchange game getaway \
        graduation hen hideaway holiday holidays honeymoon hour hours idea jet lag listing listings location lodging \
        lodgings month months morning mornings neighborhood neighbourhood night nights occasion option options pad part \
        place price priced prices problem properties property region reunion semester side size space spot stag stuff time \
        today tomorrow tonight total tour trip vacation vicinity wedding week weekday weekend weekends weeks year years

        adult adults aged boyfriend boys brother buddies colleague colleagues couple couples coworkers crew dad daughter \
        daughters elderly old families family father fiance fiancee female male folks friend friends girlfriend girls grandma grandmother \
        grandpa grandparents group guest guests guy guys husband ladies lads man mates mom mother mum nurse nurses parent \
        parents partner party pax people person persons sister sleeper solo son sons student students team teen teenager \
        teenagers teens tourist tourists traveler travelers traveller travellers wife woman women

        affordable amazing awesome bargain beautiful best better budget cheap cheaper cheapest cheaply comfortable comfy \
        convenient conveniently cool cute dear decent easily easy excellent expensive fabulous fantastic favorite favourite \
        friendly fun good gorgeous great handy happy ideal inexpensive lovely max maximum min minimum nice nicer nicest \
        perfect pleasant pricey reasonable reasonably safe special splurge super terrific wonderful

        adjacent block blocks closer closest distance door heart km meters metres middle mile miles mins minute minutes \
        drive opposite outside proximity ride short steps stroll walk walkable walking

        christmas easter thanksgiving january february march april june july august september october november december monday tuesday wednesday \
        thursday friday saturday sunday first second third two three four five six seven eight nine ten
        """

    /// What follows one of these is denied, in a query as in a listing. English has them first.
    static let negations =
        "no not non without sin sans senza ohne kein keine sem zonder geen utan nicht pas nao niet inte"

    /// In a query, so is what follows these. The "t" is that of "don't".
    static let refusals = """
        t dont doesnt cant cannot isnt wont never nothing none nor neither avoid avoiding except excluding hate hates \
        dislike allergic allergy
        """

    /// These may stand between a refusal and what it refuses: "don't want to be in".
    static let links = """
        a an any the in on at to too of be have has having with want wants like stay staying do manage use climb handle \
        stand cope get many more much my our anything anywhere somewhere place really very even other people s all de d en em im dans
        """

    /// After a refusal, these make it indifference to what follows: "don't mind stairs".
    static let indifference = "need needs require mind care fussed bothered"

    /// And these to what it names, wherever that stands: "no kitchen needed", "kitchen not required".
    static let needless = "needed necessary required essential important must"

    /// After a negation, these deny what stands before it: "pets not allowed", "Soho is not an option".
    static let permissions = """
        allowed available permitted included provided accessible accepted wanted option ok okay erlaubt gestattet vorhanden \
        admis autorise autorises acceptes permitido permitidas permitidos admitidas admitidos ammessi toegestaan
        """

    /// A label with one of these denies all that it names.
    static let prohibitions =
        "prohibited forbidden unavailable verboten interdit interdits prohibido prohibidas vietato verboden"

    /// Whoever has none of these needs nothing for them, but refuses nothing: "we have no car".
    static let belongings = """
        car vehicle van driving kid child children baby toddler infant cook cooking work working swim swimming luggage \
        wheelchair stroller laptop
        """

    /// What follows one of these is somewhere to be near.
    static let nearness = """
        near nearby nearest close closer closest next beside by around opposite adjacent walk walking walkable distance \
        steps minutes minute mins min blocks block far handy convenient proximity stroll drive ride outside middle heart vicinity at visiting \
        attending
        """

    /// A number before one of these, or after one of the others, is no part of a name.
    static let units = """
        night nights day days week weeks month months year years minute minutes mins min hour hours km mile miles m meters \
        metres blocks people persons guests adults pax of friends max dollars euros pounds usd eur gbp
        """
    static let bounds = "under below over above than max maximum budget for of to between and sleeps aged"

    /// Without its noun, none of these names anything to leave out.
    static let modifiers =
        "shared private big small large tiny steep loud noisy busy main ground top upper lower high extra other"
}
