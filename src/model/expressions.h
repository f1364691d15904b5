#pragma once

#include <ClipKit/Model>

#include <map>

namespace ClipKit::Internal {

/// The weights of the expressions that one model has been asked for.
class Expressions
{
public:
    static QStringList namesOf(const Model &model);

    bool isEmpty() const { return m_entries.empty(); }
    bool hasLooks() const { return m_hasLooks; }
    /// The weight, which starts at 0. Null if the model has no such expression.
    const float *find(const Model &model, const QString &name);
    void set(const Model &model, const QString &name, float weight);

    /// What the gaze adds to that. False if it is as it was.
    bool setGazed(const Model &model, const QString &name, float weight);

    void applyTo(Pose &pose) const;
    void applyTo(Model::Material &material, int index, const Model &model) const;

private:
    struct Entry
    {
        Model::Expression expression;
        /// It stands for the morph targets of its name.
        bool isPlain = false;
        float weight = 0;
        float gazed = 0;
        /// After VRM's rules.
        float shown = 0;
    };

    void applyRules();

    std::map<QString, Entry> m_entries;
    bool m_hasLooks = false;
};

} // namespace ClipKit::Internal
