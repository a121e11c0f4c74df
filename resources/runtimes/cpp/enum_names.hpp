static const std::vector<std::string>& namesOf(__Enum__) {
    static const std::vector<std::string> names{
        // {{names}}
    };
    return names;
}

