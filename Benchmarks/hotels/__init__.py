"""Times searches of hotels, for one room and for several, beside other engines. Answers are checked first."""
