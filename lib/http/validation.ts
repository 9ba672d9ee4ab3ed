import { validatorCompiler } from 'fastify-type-provider-zod';
import { unknownFieldsIn } from '../../contracts/messages/unknown-fields.ts';

/** Checks a part of a request against its schema, and refuses the fields that the schema would drop. */
export const strictValidatorCompiler: typeof validatorCompiler = (route) => {
  const check = validatorCompiler(route);
  return (given: unknown) => {
    const result = check(given) as { value?: unknown; error?: Error };
    const message = unknownFieldsIn(given, result.value);
    const fault = { keyword: 'additionalProperties', instancePath: '', schemaPath: '#', params: {}, message };
    return message ? { error: [fault] } : result;
  };
};
