#include "base/lists.h"
#include "codegen/interface/building.h"

namespace sandtable::codegen {

void addFields(Module& module, const Style& style) {
    const engine::Program& program = *module.program;
    const std::vector<engine::SlotName> names = engine::namesOfSlots(program);
    for (const engine::Slot& slot : program.layout) {
        const engine::SlotName& name = names[module.fields.size()];
        FieldCode field{name.group, name.name, {}, name.key, name.note, !name.group.isEmpty()};
        const engine::Datum* datum = program.datumOf(slot);
        const bool isLookedUp = datum && engine::isOpaque(slot.type) && std::holds_alternative<QString>(datum->initial);
        field.initial = datum && !isLookedUp ? literal(module, datum->initial, slot.type)
                                             : ir::constant(engine::Program::blank(slot), slot.type);
        field.length = slot.length;
        // A constant duration needs no memory unless a reload can change it, and the field of an array's first slot
        // stands for all of it.
        const int duration = program.durationIn(slot);
        if ((duration != none && program.code[duration].op == engine::Op::Constant && !style.records) ||
            (slot.length > 0 && slot.within > 0))
            field.key.clear();
        module.fields.push_back(field);
    }
    module.fields[0].isUsed = true;
}

} // namespace sandtable::codegen
