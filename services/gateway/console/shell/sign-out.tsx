import type { Me } from '../../../../contracts/people/accounts.ts';

export const SignOut = ({ user }: { user: Me | undefined }) =>
  user?.canSignOut ? (
    <form class="sign-out" method="post" action="/sign-out">
      <button class="small" title={`You are ${user.name}, a ${user.role}.`}>
        <span>
          Sign out <span class="account-name">{user.name}</span>
        </span>
      </button>
    </form>
  ) : null;
