#include "model/keywords.h"

namespace sandtable {

QString keywordFor(StateKind value) {
    switch (value) {
    case StateKind::Plain: return "plain";
    case StateKind::Parallel: return "parallel";
    case StateKind::Priority: return "priority";
    case StateKind::Sequence: return "sequence";
    case StateKind::Choice: return "choice";
    case StateKind::Final: return "final";
    case StateKind::History: return "history";
    case StateKind::DeepHistory: return "deepHistory";
    }
    return {};
}

QString keywordFor(Scope value) {
    switch (value) {
    case Scope::Agent: return "agent";
    case Scope::Team: return "team";
    case Scope::World: return "world";
    }
    return {};
}

QString keywordFor(ClaimScope value) {
    switch (value) {
    case ClaimScope::Team: return "team";
    case ClaimScope::World: return "world";
    }
    return {};
}

QString keywordFor(Controls value) {
    switch (value) {
    case Controls::Nothing: return "nothing";
    case Controls::Unit: return "unit";
    case Controls::Army: return "army";
    }
    return {};
}

QString keywordFor(RuleSet value) {
    switch (value) {
    case RuleSet::Game: return "game";
    case RuleSet::Scxml: return "scxml";
    }
    return {};
}

QString keywordFor(Direction value) {
    switch (value) {
    case Direction::Automatic: return "automatic";
    case Direction::LeftToRight: return "leftToRight";
    case Direction::TopToBottom: return "topToBottom";
    }
    return {};
}

QString keywordFor(Pattern value) {
    switch (value) {
    case Pattern::None: return "none";
    case Pattern::Bricks: return "bricks";
    case Pattern::Waves: return "waves";
    case Pattern::Trees: return "trees";
    case Pattern::Dots: return "dots";
    case Pattern::Stripes: return "stripes";
    }
    return {};
}

QString keywordFor(Stance value) {
    switch (value) {
    case Stance::Enemy: return "enemy";
    case Stance::Ally: return "ally";
    case Stance::Neutral: return "neutral";
    case Stance::NeutralHostile: return "neutralHostile";
    }
    return {};
}

QString keywordFor(PieceType value) {
    switch (value) {
    case PieceType::Unit: return "unit";
    case PieceType::Army: return "army";
    case PieceType::Building: return "building";
    case PieceType::Item: return "item";
    case PieceType::Place: return "place";
    case PieceType::Route: return "route";
    case PieceType::Zone: return "zone";
    case PieceType::Graph: return "graph";
    }
    return {};
}

QString keywordFor(Moving value) {
    switch (value) {
    case Moving::Direct: return "direct";
    case Moving::Steering: return "steering";
    case Moving::Grid: return "grid";
    }
    return {};
}

QString keywordFor(Aim value) {
    switch (value) {
    case Aim::None: return "none";
    case Aim::Area: return "area";
    case Aim::PointOrUnit: return "pointOrUnit";
    case Aim::Unit: return "unit";
    }
    return {};
}

QString keywordFor(SkillEffect value) {
    switch (value) {
    case SkillEffect::Damage: return "damage";
    case SkillEffect::Heal: return "heal";
    case SkillEffect::Stun: return "stun";
    case SkillEffect::Buff: return "buff";
    case SkillEffect::Transform: return "transform";
    }
    return {};
}

QString keywordFor(Stat value) {
    switch (value) {
    case Stat::None: return "none";
    case Stat::Damage: return "damage";
    case Stat::Armour: return "armour";
    case Stat::Speed: return "speed";
    case Stat::Regeneration: return "regeneration";
    }
    return {};
}

QString keywordFor(ItemCategory value) {
    switch (value) {
    case ItemCategory::Weapon: return "weapon";
    case ItemCategory::Armour: return "armour";
    case ItemCategory::Health: return "health";
    case ItemCategory::Mana: return "mana";
    }
    return {};
}

QString keywordFor(Emblem value) {
    switch (value) {
    case Emblem::Person: return "person";
    case Emblem::Monster: return "monster";
    case Emblem::Sword: return "sword";
    case Emblem::Spear: return "spear";
    case Emblem::Bow: return "bow";
    case Emblem::Horse: return "horse";
    case Emblem::Rifle: return "rifle";
    case Emblem::Cannon: return "cannon";
    case Emblem::Shield: return "shield";
    case Emblem::Tower: return "tower";
    case Emblem::House: return "house";
    case Emblem::Castle: return "castle";
    case Emblem::Staff: return "staff";
    case Emblem::Hammer: return "hammer";
    case Emblem::Paw: return "paw";
    case Emblem::Car: return "car";
    case Emblem::Tank: return "tank";
    case Emblem::Eye: return "eye";
    }
    return {};
}

QString keywordFor(Expect value) {
    switch (value) {
    case Expect::Eventually: return "eventually";
    case Expect::Always: return "always";
    case Expect::Never: return "never";
    case Expect::At: return "at";
    case Expect::Order: return "order";
    }
    return {};
}

QString keywordFor(CommandKind value) {
    switch (value) {
    case CommandKind::Move: return "move";
    case CommandKind::Attack: return "attack";
    case CommandKind::Steer: return "steer";
    case CommandKind::Release: return "release";
    case CommandKind::SetInput: return "setInput";
    case CommandKind::Send: return "send";
    case CommandKind::SetVariable: return "setVariable";
    case CommandKind::SetHealth: return "setHealth";
    case CommandKind::Place: return "place";
    case CommandKind::EndTurn: return "endTurn";
    case CommandKind::Force: return "force";
    case CommandKind::Mute: return "mute";
    case CommandKind::Build: return "build";
    case CommandKind::StartWave: return "startWave";
    case CommandKind::SucceedTask: return "succeedTask";
    case CommandKind::FailTask: return "failTask";
    }
    return {};
}

QString keywordFor(Take value) {
    switch (value) {
    case Take::Last: return "last";
    case Take::Lowest: return "lowest";
    case Take::Highest: return "highest";
    case Take::Mean: return "mean";
    case Take::TimeWhile: return "timeWhile";
    case Take::TimeUntil: return "timeUntil";
    }
    return {};
}

} // namespace sandtable
